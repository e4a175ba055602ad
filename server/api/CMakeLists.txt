orrery_layer(api LAYERS scene session LIBRARIES lib::crypto lib::log lib::qrencode)

# The description is embedded as one string, with @PROJECT_VERSION@ filled in.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS openapi.json)
file(READ openapi.json description)
file(CONFIGURE OUTPUT openapi.inc CONTENT "R\"json(${description})json\"\n" @ONLY)
target_include_directories(orrery_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
