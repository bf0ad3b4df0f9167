# ./run web [shaders]: checks every shader variant with Tint, then builds the C API to wasm and tests it in Chromium.

check_shaders() {
    local shaders
    build build.ninja
    mapfile -t shaders < <(ninja -C "$build" -t targets all | grep -oE '^generated/.*\.wgsl')
    build bin/print-variants "${shaders[@]}"
    (cd "$build" && bin/print-variants "${shaders[@]}") | node "$root/web/tests/check_shaders.ts"
}

# In a subshell, because Emscripten's environment has a clang and a node of its own.
build_wasm() (
    emscripten=$(environment_prefix "$root/web/emscripten.yml")
    EM_BINARYEN_ROOT=$(environment_prefix "$root/web/binaryen.yml")
    export EM_BINARYEN_ROOT EMCC_CORES=$jobs PATH="$emscripten/bin:$PATH"
    [[ -e $build/wasm/build.ninja ]] ||
        emcmake cmake -S "$root" -B "$build/wasm" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=MinSizeRel >/dev/null
    run_ninja "$build/wasm"
)

install_node_packages
check_shaders
[[ ${1:-} != shaders ]] || exit 0

if ! browser=$(type -P "${SCONCE_CHROMIUM:-chromium}" || type -P chromium-browser || type -P google-chrome); then
    echo "Install Chromium, or set SCONCE_CHROMIUM to a browser that is built on it" >&2
    exit 1
fi
build_wasm
node --disable-warning=ExperimentalWarning "$root/web/tests/check_browser.ts" "$browser" "$build/wasm/bin"
