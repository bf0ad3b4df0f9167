# ./run bundle DIR: the programs and their libraries, in a folder that runs anywhere with only a graphics driver.

if (($# != 1)); then
    echo "Usage: ./run bundle DIR" >&2
    exit 2
fi
bundle=$1

# Loaded by name at run time: Vulkan's loader by wgpu, and EGL by NVIDIA's driver on a machine with no display.
loaded_by_name=(libvulkan.so.1 libEGL.so.1)

# Prints the paths of the environment's libraries that the given files need.
libraries_of() {
    ldd "$@" | sed -n 's/^.* => \(.*\) (0x[0-9a-f]*)$/\1/p' | grep -F "$SCONCE_ENV/" | sort -u
}

# Copies FILE into the bundle's FOLDER, without symbols, and points it at the bundle's libraries.
add_to_bundle() {
    local copy="$bundle/$2/${1##*/}"
    install -D --strip -- "$1" "$copy"
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$copy"
}

build build.ninja
mapfile -t programs < <(ninja -C "$build" -t targets all | grep -oE '^bin/sconce(-bench|-harness)?:' | tr -d :)
build "${programs[@]}"

files=("${programs[@]/#/"$build/"}")
libraries=("${loaded_by_name[@]/#/"$SCONCE_ENV/lib/"}")
mapfile -t -O ${#libraries[@]} libraries < <(libraries_of "${files[@]}" "${libraries[@]}")

for library in "${libraries[@]}"; do add_to_bundle "$library" lib; done
for file in "${files[@]}"; do
    add_to_bundle "$file" bin
    for name in "${loaded_by_name[@]}"; do patchelf --add-needed "$name" "$bundle/bin/${file##*/}"; done
done
cp "$root/LICENSE" "$bundle/"

echo "$bundle: ${programs[*]} ($(tar -C "$bundle" -cz bin lib | wc -c | numfmt --to=si)B packed)"
