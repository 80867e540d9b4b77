# Adds Box2D 3's tree to broadscope-peers. Box2D 3's own package is not used, because its target has the same name as
# that of Box2D 2.4.
find_library(BOX2D3_LIBRARY box2d PATHS ${BROADSCOPE_BOX2D3} PATH_SUFFIXES lib lib64 NO_DEFAULT_PATH NO_CACHE REQUIRED)

add_library(box2d3_peer OBJECT box2d3_peer.cpp)
broadscope_target(box2d3_peer)
target_include_directories(box2d3_peer SYSTEM PRIVATE ${BROADSCOPE_BOX2D3}/include)
target_link_libraries(box2d3_peer PRIVATE broadscope::core)
target_link_libraries(broadscope-peers PRIVATE box2d3_peer ${BOX2D3_LIBRARY})
target_compile_definitions(broadscope-peers PRIVATE BROADSCOPE_BOX2D3_PEER)
