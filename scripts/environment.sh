# Creates and enters conda environments in the user's cache folder. Sourced by ./run.

cache="${SCONCE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sconce}"

# conda's compiler and pkg-config files do not work from a path with spaces.
if [[ $cache == *[[:space:]]* ]]; then
    cache="${TMPDIR:-/var/tmp}/sconce-$UID"
    [[ -e $cache ]] || mkdir -m 700 "$cache"
    if [[ $cache == *[[:space:]]* || -L $cache || ! -O $cache ]]; then
        echo "Set SCONCE_CACHE to a folder of yours that has no space in its path." >&2
        exit 1
    fi
fi

# Prints the path of a conda client, downloading micromamba when there is none.
conda_client() {
    type -P micromamba || type -P mamba || type -P conda && return
    local client="$cache/bin/micromamba"
    if [[ ! -x $client ]]; then
        local release=https://github.com/mamba-org/micromamba-releases/releases/latest/download
        echo "Downloading micromamba" >&2
        mkdir -p "$cache/bin"
        curl -fsSL "${SCONCE_MICROMAMBA_URL:-$release/micromamba-linux-64}" -o "$client.part" ||
            { echo "The download failed. Install micromamba, mamba or conda, and run this again." >&2 && return 1; }
        chmod +x "$client.part" && mv "$client.part" "$client"
    fi
    echo "$client"
}

# Prints the prefix of the environment that FILE describes, creating it on first use.
environment_prefix() {
    local file=$1 prefix client
    prefix="$cache/env-$(sha256sum <"$file" | cut -c 1-12)"
    mkdir -p "$cache"
    {
        flock 9
        if [[ ! -e $prefix/.complete ]]; then
            client=$(conda_client) || return
            echo "Creating the environment of ${file##*/} in $prefix" >&2
            rm -rf "$prefix"
            "$client" env create --yes --prefix "$prefix" --file "$file" >"$cache/create.log" 2>&1 ||
                { tail -n 20 "$cache/create.log" >&2 && return 1; }
            touch "$prefix/.complete"
        fi
    } 9>"$cache/lock"
    echo "$prefix"
}

enter_environment() {
    SCONCE_ENV=$(environment_prefix "$root/environment.yml")
    export SCONCE_ENV PATH="$SCONCE_ENV/bin:$PATH" CMAKE_PREFIX_PATH="$SCONCE_ENV"
    export CXX="$SCONCE_ENV/bin/g++" CCACHE_DIR="$cache/ccache" CCACHE_BASEDIR="$root"
    # Added to the system's drivers, so that a real GPU wins.
    export VK_ADD_DRIVER_FILES="$SCONCE_ENV/share/vulkan/icd.d/lvp_icd.x86_64.json"
}

# Installs the packages of package.json when they are missing or out of date.
install_node_packages() {
    local installed="$root/node_modules/.installed"
    if ! cmp -s "$root/package-lock.json" "$installed"; then
        (cd "$root" && npm ci --loglevel=error >&2)
        cp "$root/package-lock.json" "$installed"
    fi
    export PATH="$root/node_modules/.bin:$PATH"
}
