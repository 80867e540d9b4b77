# Defines the functions that the other scripts and .ci/run share. Source it; it sets $root to the project's folder.
# Everything here prints to standard error, so that a command's own output stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build ccache libbox2d-dev libfmt-dev nlohmann-json3-dev libcli11-dev libzstd-dev
    zlib1g-dev libpugixml-dev libhwy-dev libsimdjson-dev qt6-base-dev qt6-svg-dev qt6-websockets-dev
    qt6-qpa-plugins qt6-wayland qt6-image-formats-plugins libgif-dev libgl-dev fonts-dejavu-core fonts-inter)
test_packages=(python3-jsonschema libchipmunk-dev)

is_debian_like() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null
}

# system_release: prints a name such as "debian 12". For a system made from Ubuntu, it prints that Ubuntu's code name.
system_release() {
    # shellcheck source=/dev/null
    (source "${BROADSCOPE_OS_RELEASE:-/etc/os-release}" 2>/dev/null &&
        if [[ -n ${UBUNTU_CODENAME:-} ]]; then echo "ubuntu $UBUNTU_CODENAME"; else echo "${ID:-} ${VERSION_ID:-}"; fi) ||
        true
}

# Fails at once on a release whose Qt is older than 6.4, before anything is installed.
check_release() {
    case $(system_release) in
    'debian 9' | 'debian 1'[01] | 'raspbian 1'[01] | 'ubuntu bionic' | 'ubuntu focal' | 'ubuntu jammy') ;;
    *) return 0 ;;
    esac
    echo "This release ($(system_release)) lacks Qt 6.4 and other libraries that Broadscope needs."
    echo "The scripts need Debian 12 or later, or Ubuntu 24.04 or later. The portable archive runs here: see docs/installing.md."
    return 1
} >&2

# After Debian 12 and Ubuntu 24.04, the SVG plugin that draws the check boxes is a package of its own.
case $(system_release) in
'debian 12' | 'raspbian 12' | 'ubuntu noble') ;;
'debian '* | 'raspbian '* | 'ubuntu '*) build_packages+=(qt6-svg-plugins) ;;
esac

# Installs whichever of the named Debian packages are missing. It needs root only if some are.
install_packages() {
    is_debian_like || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) == *installed* &&
            $(dpkg-query -W -f='${db:Status-Status}\n' "$package") != not-installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    check_release || return 1
    echo "Installing: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq || echo "The package lists could not all be updated; trying with what there is."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2

name_packages() {
    cat <<'TEXT'

Broadscope needs these, with their development files, from your system's package manager:
  a C++20 compiler, CMake 3.22 or later, and Ninja
  Qt 6.4 or later: Widgets, Network, Svg, WebSockets and Test
  fmt 8, nlohmann-json 3.11, CLI11 2.1, Highway 1.0, simdjson, pugixml, giflib 5, zlib and zstd
Box2D 2.4 is downloaded if it is not installed. See docs/installing.md.
TEXT
    echo "On Debian they are called: ${build_packages[*]}"
}

# configure FOLDER [CMAKE OPTIONS]: sets a build folder up, unless that has been done with the same options.
configure() {
    local folder=$1 options=("${@:2}" -DBROADSCOPE_ONE_BATCH="${BROADSCOPE_ONE_BATCH:-OFF}") log
    command -v ccache >/dev/null && options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    [[ -f $folder/build.ninja && $(cat "$folder/configured-with" 2>/dev/null) == "${options[*]}" ]] && return 0
    if ! log=$(cmake -S "$root" -B "$folder" -G Ninja "${options[@]}" 2>&1); then
        echo "$log"
        name_packages
        return 1
    fi
    echo "${options[*]}" >"$folder/configured-with"
} >&2

# build FOLDER [TARGETS]: builds the targets, and prints nothing if they are up to date.
build() {
    local folder=$1 jobs
    jobs=$(getconf _NPROCESSORS_ONLN)
    # Paths relative to the project let two checkouts share one cache.
    CCACHE_BASEDIR=$root ninja -C "$folder" -j "$jobs" "${@:2}" |
        { grep --line-buffered -vE '^ninja: (Entering directory|no work to do)|Re-checking globbed' || true; }
} >&2
