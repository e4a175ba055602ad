find_program(ccache_program ccache)
if(ccache_program AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${ccache_program})
endif()

# Another compiler's new warnings must not stop a user's build.
string(REGEX MATCH "^GNU-12" is_ci_compiler ${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION})
add_library(orrery_options INTERFACE)
target_include_directories(orrery_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(orrery_options INTERFACE
  -Wall -Wextra -Wpedantic $<$<BOOL:${is_ci_compiler}>:-Werror> -Wno-missing-field-initializers -fno-math-errno)

# Makes the present folder's sources the library orrery_NAME. LAYERS are the layers that it may include,
# with those below them; LIBRARIES come from Libraries.cmake. A folder with its own CMakeLists.txt is a
# layer of its own, and a main.cpp is left for an executable.
function(orrery_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LAYERS;LIBRARIES")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.hpp)
  file(GLOB inner_layers */CMakeLists.txt)
  foreach(inner ${inner_layers})
    cmake_path(GET inner PARENT_PATH inner)
    list(FILTER files EXCLUDE REGEX "^${inner}/")
  endforeach()
  list(FILTER files EXCLUDE REGEX "/main\\.cpp$")

  set(visible ${files})
  list(TRANSFORM arg_LAYERS PREPEND orrery_)
  foreach(layer ${arg_LAYERS})
    get_target_property(theirs ${layer} ORRERY_VISIBLE)
    list(APPEND visible ${theirs})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  orrery_check_includes(${name} "${files}" "${visible}")

  add_library(orrery_${name} STATIC ${files})
  set_target_properties(orrery_${name} PROPERTIES ORRERY_VISIBLE "${visible}" LINKER_LANGUAGE CXX)
  target_link_libraries(orrery_${name} PUBLIC orrery_options ${arg_LAYERS} ${arg_LIBRARIES})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(GLOBAL APPEND PROPERTY ORRERY_LAYERS "${name}=${folder}")
endfunction()

# All layers share one include path, so the compiler alone would let a layer reach upwards.
function(orrery_check_includes name files visible)
  foreach(file ${files})
    file(STRINGS ${file} lines REGEX "^#include \"(protocol|render|server)/")
    foreach(line ${lines})
      string(REGEX REPLACE "^#include \"([^\"]+)\".*" "\\1" header "${line}")
      if(NOT ${PROJECT_SOURCE_DIR}/${header} IN_LIST visible)
        message(FATAL_ERROR "${file} includes ${header}, which is in no layer that ${name} links")
      endif()
    endforeach()
  endforeach()
endfunction()
