# Apart from Emscripten, whose package insists on a Binaryen that is too old for it.
name: sconce-binaryen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
