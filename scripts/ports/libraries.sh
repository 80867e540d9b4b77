# Defines functions that build our libraries from source, for a compiler that Debian has no packages for.
# Source it after setup.sh. What it builds is kept in $cache, so that every checkout shares it.

cache=${BROADSCOPE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/broadscope}

# logged FILE COMMAND: adds the command's output to the file, and shows the end of it if the command fails.
logged() {
    "${@:2}" >>"$1" 2>&1 && return 0
    tail -n 40 "$1"
    echo "The build failed. Its whole log is $1"
    return 1
} >&2

# Prints the name of a library's archive, as sources.sha256 pins it.
archive_of() {
    grep -oE " $1_.*" "$root/scripts/ports/sources.sha256" | tr -d ' '
}

# unpack NAME: prints the folder that has the library's source. The source is Debian's copy of its makers' release.
unpack() {
    local name=$1 archive section=${1:0:1} path folder
    archive=$(archive_of "$name")
    folder=$cache/sources/${archive%%.orig.*}
    if [[ ! -d $folder ]]; then
        [[ $name == lib* ]] && section=${name:0:4}
        path=debian/pool/main/$section/$name/$archive
        mkdir -p "$folder.part"
        # Debian moves a release's files to its archive when the release ends.
        curl -fsSL -o "$cache/sources/$archive" "http://deb.debian.org/$path" ||
            curl -fsSL -o "$cache/sources/$archive" "http://archive.debian.org/$path" || return 1
        (cd "$cache/sources" && grep -F "$archive" "$root/scripts/ports/sources.sha256" | sha256sum --check --quiet) >&2 ||
            return 1
        tar -xf "$cache/sources/$archive" -C "$folder.part" --strip-components 1 || return 1
        mv "$folder.part" "$folder"
    fi
    echo "$folder"
}

# build_library PREFIX NAME[/FOLDER] [CMAKE OPTIONS]: builds a library and installs it in the prefix, unless the same
# source has been built there with the same options.
build_library() {
    local prefix=$1 name=${2%%/*} options=("${@:3}") source recipe
    local work=$prefix/work/$name
    recipe="$(archive_of "$name") ${options[*]}"
    [[ $(cat "$work.done" 2>/dev/null) == "$recipe" ]] && return 0
    echo "Building $name in $prefix"
    source=$(unpack "$name")${2#"$name"}
    mkdir -p "$work"
    rm -f "$work.log"
    logged "$work.log" cmake -S "$source" -B "$work" -G Ninja -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_PREFIX_PATH="$prefix" -DBUILD_TESTING=OFF "${options[@]}"
    logged "$work.log" cmake --build "$work" -j "$(getconf _NPROCESSORS_ONLN)"
    logged "$work.log" cmake --install "$work"
    rm -rf "$work"
    echo "$recipe" >"$work.done"
} >&2

# build_cpp_libraries PREFIX [CMAKE OPTIONS]: builds the libraries whose interfaces use the C++ standard library.
build_cpp_libraries() {
    local prefix=$1 options=("${@:2}")
    build_library "$prefix" fmtlib "${options[@]}" -DFMT_TEST=OFF -DFMT_DOC=OFF
    build_library "$prefix" pugixml "${options[@]}"
    build_library "$prefix" simdjson "${options[@]}" -DBUILD_SHARED_LIBS=OFF
}
