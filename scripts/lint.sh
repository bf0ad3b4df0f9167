# ./run lint [PATH...]: clang-format and clang-tidy on C and C++, ESLint and the compiler on JavaScript and TypeScript.

cd "$root"
paths=("$@")

# Prints the project's files below `paths` that end in one of the given extensions.
files_ending_in() {
    git ls-files --cached --others --exclude-standard -- "${paths[@]}" | grep -E "\.($(IFS='|' && echo "$*"))\$" |
        while read -r file; do [[ ! -e $file ]] || echo "$file"; done
}

# Runs clang-tidy on FILE, unless it has passed before with the same headers, checks and environment.
tidy() {
    local inputs stamp report
    inputs=$("$CXX" -MM -MG -nostdinc -I. -Iinclude -Isrc -Itests "$1" 2>/dev/null | tr -d '\\' | cut -d : -f 2)
    stamp="$passed/$({ echo "$SCONCE_ENV $1" && cat .clang-tidy $inputs 2>/dev/null; } | sha256sum | cut -c 1-32)"
    [[ ! -e $stamp ]] || return 0
    if report=$(clang-tidy --quiet -p "$build" --extra-arg="-isystem$SCONCE_ENV/include" "$1" 2>&1); then
        touch "$stamp"
    else
        echo "$report" >&2
        return 1
    fi
}

status=0
check() {
    echo "lint: $1" >&2
    "${@:2}" || status=1
}

build build.ninja
install_node_packages
export passed="$cache/tidy" build
export -f tidy
mkdir -p "$passed"

check clang-format xargs -r -d '\n' clang-format --dry-run --Werror < <(files_ending_in c h cpp hpp)
check clang-tidy xargs -r -d '\n' -n 1 -P "$jobs" bash -c 'tidy "$1"' _ < <(files_ending_in cpp)
check ESLint xargs -r -d '\n' eslint --max-warnings 0 < <(files_ending_in js mjs cjs ts mts)
check TypeScript tsc
exit $status
