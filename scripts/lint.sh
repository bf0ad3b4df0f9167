# ./run lint [PATH...]: clang-format and clang-tidy on C and C++, ESLint and the compiler on JavaScript and TypeScript.

cd "$root"
paths=("$@")

# Prints the project's files below `paths` that end in one of the given extensions.
files_ending_in() {
    git ls-files --cached --others --exclude-standard -- "${paths[@]}" | grep -E "\.($(IFS='|' && echo "$*"))\$" |
        while read -r file; do [[ ! -e $file ]] || echo "$file"; done
}

# Prints the path that records that FILE has passed clang-tidy with the same headers, checks and environment.
stamp_of() {
    local inputs
    inputs=$("$CXX" -MM -MG -nostdinc -I. -Iinclude -Isrc -Itests "$1" 2>/dev/null | tr -d '\\' | cut -d : -f 2)
    echo "$passed/$({ echo "$SCONCE_ENV $1" && cat .clang-tidy $inputs 2>/dev/null; } | sha256sum | cut -c 1-32)"
}

not_yet_passed() {
    while read -r file; do [[ -e $(stamp_of "$file") ]] || echo "$file"; done
}

# Runs clang-tidy on FILE... as one, since most of its time goes on the headers that they share. If that fails, then on
# each alone.
tidy() {
    local file report status=0 others=()
    for file in "${@:2}"; do others+=("--extra-arg=-include$PWD/$file"); done
    if report=$(clang-tidy --quiet -p "$build" --extra-arg="-isystem$SCONCE_ENV/include" "${others[@]}" "$1" 2>&1); then
        for file; do touch "$(stamp_of "$file")"; done
    elif (($# > 1)); then
        for file; do tidy "$file" || status=1; done
    else
        echo "$report" >&2
        status=1
    fi
    return $status
}

status=0
check() {
    echo "lint: $1" >&2
    "${@:2}" || status=1
}

SCONCE_UNITY=OFF build build.ninja # clang-tidy looks up each file's own command
install_node_packages
export passed="$cache/tidy" build
export -f tidy stamp_of
mkdir -p "$passed"

check clang-format xargs -r -d '\n' clang-format --dry-run --Werror < <(files_ending_in c h cpp hpp)
check clang-tidy xargs -r -d '\n' -n 1 -P "$jobs" bash -c 'tidy $1' _ \
    < <(files_ending_in cpp | not_yet_passed | awk -f scripts/batches.awk)
check ESLint xargs -r -d '\n' eslint --max-warnings 0 < <(files_ending_in js mjs cjs ts mts)
check TypeScript tsc
exit $status
