# Defines the function that cross-builds Broadscope for Windows. Source it after setup.sh.

source "$root/scripts/ports/libraries.sh"
windows_build=$root/build-windows

# build_for_windows TARGETS: builds them in $windows_build, and puts the libraries that they load beside them.
build_for_windows() {
    local prefix bin=$windows_build/bin library plugin
    prefix=$("$root/scripts/ports/windows-libraries")
    configure "$windows_build" -DCMAKE_TOOLCHAIN_FILE="$prefix/mingw.cmake" -DCMAKE_PREFIX_PATH="$prefix" \
        -DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES="$prefix/newer-headers" -DCMAKE_CROSSCOMPILING_EMULATOR=wine
    build "$windows_build" "$@"
    cp -u "$prefix"/bin/Qt6{Core,Gui,Widgets,Network,Svg,WebSockets,Test}.dll "$bin"
    for library in libstdc++-6 libgcc_s_seh-1 libssp-0 libwinpthread-1 zlib1; do
        cp -u "$(x86_64-w64-mingw32-g++-posix -print-file-name=$library.dll)" "$bin"
    done
    for plugin in platforms imageformats iconengines; do cp -ru "$prefix/plugins/$plugin" "$bin"; done
}
