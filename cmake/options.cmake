# Compiler settings shared by every target of the project.

option(BROADSCOPE_STRICT "Treat warnings as errors" OFF)
option(BROADSCOPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BROADSCOPE_FUZZ "Link the fuzzer, which needs clang" OFF)
option(BROADSCOPE_BATCHES "Compile each folder's files in batches, which reads the heavy headers far less often" ON)
option(BROADSCOPE_ONE_BATCH "Make each library or program one batch: the quickest first build, and the slowest rebuild" OFF)

function(broadscope_compiler_options target)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    endif()
    if(MSVC)
        # MSVC ignores the hints that are meant for GCC and clang, and warnings 4068 and 5030 only say so.
        target_compile_options(${target} PRIVATE /W3 /permissive- /utf-8 /bigobj /Zc:preprocessor /fp:precise
                               /wd4068 /wd5030 $<$<BOOL:${BROADSCOPE_STRICT}>:/WX>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
        "$<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast;-Wnon-virtual-dtor;-Woverloaded-virtual>" -Wformat=2
        # Designated initialisers leave fields at their defaults on purpose.
        -Wno-missing-field-initializers
        # From version 13, GCC warns of every reference that a function returns after being given a temporary.
        $<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<VERSION_GREATER_EQUAL:${CMAKE_CXX_COMPILER_VERSION},13>>:-Wno-dangling-reference>
        # Fused multiply-adds would make frames differ between processors.
        -ffp-contract=off
        $<$<BOOL:${BROADSCOPE_STRICT}>:-Werror>
        # A batch can have more sections than a plain Windows object file holds.
        $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
    if(BROADSCOPE_SANITIZE)
        set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_link_options(${target} PRIVATE ${sanitizers})
    endif()
endfunction()

function(broadscope_target target)
    broadscope_compiler_options(${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ${BROADSCOPE_BATCHES}
                          UNITY_BUILD_MODE GROUP)
    # No header is generated, so moc can run without waiting for the target's dependencies to be built.
    set_target_properties(${target} PROPERTIES AUTOGEN_ORIGIN_DEPENDS OFF)
endfunction()

# Sets `result` to every source and header in the given folders, which are relative to the calling CMakeLists.txt. It
# also assigns the sources to unity batches.
function(broadscope_sources result)
    set(patterns)
    foreach(folder IN LISTS ARGN)
        list(APPEND patterns "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp" "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.h")
    endforeach()
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    set(${result} ${files} PARENT_SCOPE)

    # Batches stay within a top folder, so that a new file disturbs few of them.
    list(FILTER files INCLUDE REGEX "\\.cpp$")
    # Highway includes a *_simd.cpp file again for each instruction set, so such a file cannot be in a batch.
    list(FILTER files EXCLUDE REGEX "_simd\\.cpp$")
    if(BROADSCOPE_ONE_BATCH)
        set_source_files_properties(${files} PROPERTIES UNITY_GROUP batch)
        return()
    endif()
    foreach(file IN LISTS files)
        file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${file})
        get_filename_component(folder ${path} DIRECTORY)
        string(REGEX REPLACE "/.*" "" folder "batch_${folder}")
        list(APPEND ${folder} ${file})
        list(LENGTH ${folder} count)
        math(EXPR batch "(${count} - 1) / 7")
        set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${folder}_${batch})
    endforeach()
endfunction()
