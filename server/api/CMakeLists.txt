orrery_layer(api LAYERS clip scene session LIBRARIES lib::crypto lib::qrencode lib::zlib)

# The parts of the description are embedded as strings, with @PROJECT_VERSION@ filled in.
set(parts "")
foreach(part openapi.json openapi_almanac.json openapi_city.json openapi_clips.json
    openapi_ground.json openapi_lessons.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part})
  file(READ ${part} text)
  string(APPEND parts "R\"json(${text})json\",\n")
endforeach()
file(CONFIGURE OUTPUT openapi.inc CONTENT "${parts}" @ONLY)
target_include_directories(orrery_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
