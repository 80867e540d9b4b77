# Provides box2d::box2d at version 2.4. Box2D 3, which Homebrew, Arch and vcpkg have, is another library with another
# interface, so where 2.4 is not installed its source is downloaded.

option(BROADSCOPE_DOWNLOAD_BOX2D "Download Box2D 2.4 if it is not installed" ${PROJECT_IS_TOP_LEVEL})

# Links a target to Box2D 2.4. Its headers come first, because another library's folder may have those of Box2D 3.
function(broadscope_use_box2d target)
    target_link_libraries(${target} PRIVATE box2d::box2d)
    target_include_directories(${target} SYSTEM BEFORE
                               PRIVATE $<TARGET_PROPERTY:box2d::box2d,INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

# Box2D 3 may offer itself for any version that is not exact.
foreach(version 2.4.2 2.4.1 2.4.0)
    find_package(box2d ${version} EXACT QUIET)
    if(box2d_FOUND)
        return()
    endif()
endforeach()
if(NOT BROADSCOPE_DOWNLOAD_BOX2D)
    if(PROJECT_IS_TOP_LEVEL)
        message(FATAL_ERROR "Box2D 2.4 is not installed. Install it, or set BROADSCOPE_DOWNLOAD_BOX2D to ON.")
    endif()
    return()
endif()

message(STATUS "Box2D 2.4 is not installed, so its source will be downloaded")
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()
include(FetchContent)
# This is Debian's copy of the release. Its own CMake files are not used, because CMake 4 refuses some of them.
set(archive debian/pool/main/b/box2d/box2d_2.4.1.orig.tar.gz)
FetchContent_Declare(box2d24 URL http://deb.debian.org/${archive} http://archive.debian.org/${archive}
                     URL_HASH SHA256=d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2
                     SOURCE_SUBDIR none)
FetchContent_MakeAvailable(box2d24)
file(GLOB_RECURSE box2d24_sources ${box2d24_SOURCE_DIR}/src/*.cpp)
add_library(box2d24 STATIC EXCLUDE_FROM_ALL ${box2d24_sources})
add_library(box2d::box2d ALIAS box2d24)
target_include_directories(box2d24 PRIVATE ${box2d24_SOURCE_DIR}/src)
target_compile_options(box2d24 PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)
target_include_directories(box2d24 SYSTEM PUBLIC ${box2d24_SOURCE_DIR}/include)
set(box2d_FOUND ON)
