# Bundles the page into share/orrery/web, beside the binary. Run `npm ci` first, as the scripts do.
find_program(NODE node REQUIRED)
file(GLOB_RECURSE client_sources CONFIGURE_DEPENDS src/*)
set(web_dir ${PROJECT_BINARY_DIR}/share/orrery/web)

add_custom_command(
  OUTPUT ${web_dir}/index.html
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.js ${web_dir}
  DEPENDS ${client_sources} bundle.js ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling the web client"
  VERBATIM)
add_custom_target(web_client ALL DEPENDS ${web_dir}/index.html)
