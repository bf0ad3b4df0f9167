#!/usr/bin/env bash
# ./run on a machine with no conda client, from a folder with spaces. The download is a local stand-in for micromamba.
set -euo pipefail
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT

mkdir "$home/bin" "$home/my project"
cp -r "$source/run" "$source/scripts" "$source/environment.yml" "$home/my project"
for tool in bash cat chmod curl cut dirname flock mkdir mv nproc printenv rm sha256sum tail touch; do
    ln -s "$(type -P "$tool")" "$home/bin"
done
cat >"$home/release" <<'SCRIPT'
#!/usr/bin/env bash
[[ $1 == env && $2 == create && $4 == --prefix && -f $7 ]] && mkdir "$5" && echo created >>"$HOME/calls"
SCRIPT

# Prints the environment's prefix, given the file to download and maybe a cache folder.
enter() {
    env -i HOME="$home" TMPDIR="$home" XDG_CACHE_HOME="${2:-}" PATH="$home/bin" SCONCE_MICROMAMBA_URL="file://$home/$1" \
        "$home/my project/run" exec printenv SCONCE_ENV
}

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

! enter missing 2>"$home/message" || fail "a failed download must stop the run"
grep -q 'Install micromamba' "$home/message" || fail "a failed download must say what to do"
[[ $(enter release) == "$home/.cache/sconce/env-"* ]] || fail "the environment must be in the cache folder"
enter missing >/dev/null || fail "a second run must need no download"
[[ $(cat "$home/calls") == created ]] || fail "the environment must be created once"

echo "  - zlib" >>"$home/my project/environment.yml"
enter missing >/dev/null || fail "the downloaded client must be kept"
[[ $(wc -l <"$home/calls") == 2 ]] || fail "a changed environment.yml must give a new environment"

[[ $(enter release "$home/my cache") == "$home/sconce-$UID/env-"* ]] || fail "the environment's path must have no space"
