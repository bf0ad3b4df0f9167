import javascript from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
    { ignores: ['build*/'] },
    javascript.configs.recommended,
    { languageOptions: { globals: { console: 'readonly', process: 'readonly' } } },
    {
        files: ['**/*.{ts,mts}'],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: { '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }] },
    },
);
