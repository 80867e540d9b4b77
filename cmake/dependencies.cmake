# Finds what each layer needs, and sets broadscope_has_core and broadscope_has_window.
# Inside another project, a layer whose libraries are missing is left out, so a game needs only the engine's.

find_package(hwy 1.0 REQUIRED)
find_package(Threads REQUIRED)

set(broadscope_has_core OFF)
set(broadscope_has_window OFF)
if(BROADSCOPE_ENGINE_ONLY)
    return()
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(need REQUIRED)
    set(need_file REQUIRED)
else()
    set(need QUIET)
    set(need_file)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/box2d.cmake)
find_package(fmt 8 ${need})
find_package(nlohmann_json 3.11 ${need})
find_package(pugixml ${need})
find_package(simdjson ${need})
find_package(ZLIB ${need})
find_library(ZSTD_LIBRARY NAMES zstd zstd_static ${need_file})
find_path(ZSTD_INCLUDE_DIR zstd.h ${need_file})
if(box2d_FOUND AND fmt_FOUND AND nlohmann_json_FOUND AND pugixml_FOUND AND simdjson_FOUND AND ZLIB_FOUND
   AND ZSTD_LIBRARY AND ZSTD_INCLUDE_DIR)
    set(broadscope_has_core ON)
endif()

if(broadscope_has_core AND BROADSCOPE_WINDOW)
    find_package(Qt6 6.4 ${need} COMPONENTS Widgets Network Svg WebSockets)
    find_package(CLI11 2.1 ${need})
    find_package(GIF 5 ${need})
    if(Qt6_FOUND AND CLI11_FOUND AND GIF_FOUND)
        set(broadscope_has_window ON)
    endif()
endif()
