orrery_layer(gl LAYERS picture LIBRARIES lib::egl lib::fmt)

# The shaders are embedded as rows of {name, text}.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(rows "")
foreach(shader ${shaders})
  cmake_path(GET shader STEM name)
  file(READ ${shader} text)
  string(APPEND rows "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT shaders.inc CONTENT "@rows@" @ONLY)
target_include_directories(orrery_gl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
