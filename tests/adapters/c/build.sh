# Defines how the C and C++ adapters' tests are compiled. Source it.
# ADAPTER_FLAGS replaces the flags for optimising and sanitizing, and CC and CXX choose the compilers.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
client=$root/core/capture/client
read -r -a flags <<<"${ADAPTER_FLAGS:--O0 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all}"
warnings=(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wformat=2 -Werror)
cpp_warnings=("${warnings[@]}" -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual)
includes=(-I "$client" -I "$root/tests/adapters/c" -D_POSIX_C_SOURCE=200809L)

# Box2D 3 is in neither Debian nor conda-forge. BROADSCOPE_BOX2D3 is the folder where it has been installed.
box2d3=${BROADSCOPE_BOX2D3:-$root/build-engines/box2d3}

skip() {
    echo "$1"
    exit 77
}

has_header() {
    echo "#include <$1>" | "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1
}

# build NAME STANDARD SOURCE [FLAGS]: sets $program to the scenes, compiled with an engine's stage unless that has been
# done since they last changed.
build() {
    local name=$1 standard=$2 source=$3 folder key
    key=$({ cat "$client"/*.h "$root"/tests/adapters/c/{stage.h,scenes.c,build.sh} "$source"; echo "$* ${flags[*]} ${CC:-} ${CXX:-}"; } | cksum)
    folder=$root/build-engines/c
    program=$folder/$name-${key%% *}
    [[ -x $program ]] && return 0
    mkdir -p "$folder"
    local compiler=("${CC:-cc}" "${warnings[@]}")
    [[ $standard == c++* ]] && compiler=("${CXX:-c++}" "${cpp_warnings[@]}" -Wno-missing-field-initializers)
    # Scenes may start side by side, so each compiles under a name of its own.
    "${CC:-cc}" -std=c99 "${warnings[@]}" "${flags[@]}" "${includes[@]}" -c "$root/tests/adapters/c/scenes.c" -o "$program.$$.o"
    "${compiler[@]}" -std="$standard" "${flags[@]}" "${includes[@]}" "$source" "$program.$$.o" "${@:4}" -lm -o "$program.$$"
    rm "$program.$$.o"
    mv "$program.$$" "$program"
} >&2
