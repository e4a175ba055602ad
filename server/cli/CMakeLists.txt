orrery_layer(cli LAYERS feed net LIBRARIES lib::cli11)
target_compile_definitions(orrery_cli PRIVATE ORRERY_VERSION="${PROJECT_VERSION}")

add_executable(orrery main.cpp)
target_link_libraries(orrery PRIVATE orrery_cli)
# A sanitizer brings its own allocator.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  target_link_libraries(orrery PRIVATE lib::jemalloc)
endif()
set_target_properties(orrery PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(orrery web_client)

# The binary looks for share/orrery beside itself, and then one folder up, where it is when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/orrery)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/share/orrery/data SYMBOLIC)
