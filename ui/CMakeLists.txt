broadscope_sources(sources theme jobs document playback state widgets canvas overlays sharing tools editing files design capture
                   panels workspaces debugging tuning grading learning controls help shell)
add_library(broadscope_ui STATIC ${sources})
add_library(broadscope::ui ALIAS broadscope_ui)
broadscope_target(broadscope_ui)
set_target_properties(broadscope_ui PROPERTIES AUTOMOC ON)
target_compile_definitions(broadscope_ui PUBLIC QT_NO_KEYWORDS BROADSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(broadscope_ui PUBLIC broadscope::core Qt6::Widgets Qt6::Network Qt6::Svg Threads::Threads
                      PRIVATE Qt6::WebSockets GIF::GIF)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg
     ${PROJECT_SOURCE_DIR}/resources/levels/*.json ${PROJECT_SOURCE_DIR}/resources/lessons/*.json
     ${PROJECT_SOURCE_DIR}/resources/lessons/*.svg ${PROJECT_SOURCE_DIR}/resources/recordings/*.jsonl
     ${PROJECT_SOURCE_DIR}/resources/lab/*)
list(FILTER resources EXCLUDE REGEX "__pycache__")
qt_add_resources(broadscope_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

# Game > Attach a game shows these pages, and saves these clients.
file(GLOB_RECURSE guides CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/engines/*.md
     ${PROJECT_SOURCE_DIR}/core/capture/client/*)
list(FILTER guides EXCLUDE REGEX "/client/(.*/)?(__pycache__|node_modules|\\.)")
qt_add_resources(broadscope_ui guides PREFIX / BASE ${PROJECT_SOURCE_DIR}
                 FILES ${PROJECT_SOURCE_DIR}/docs/capture.md ${guides})
