# tests/ mirrors the source: the files in a layer's folder make the program test_LAYER.
find_package(GTest REQUIRED)
get_property(layers GLOBAL PROPERTY ORRERY_LAYERS)

function(orrery_test name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  target_compile_options(test_${name} PRIVATE -O0)
  # One process a program, since each loads the catalogues once. Tests find data/ and ../shared from here.
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

foreach(layer ${layers})
  string(REPLACE "=" ";" layer ${layer})
  list(GET layer 0 name)
  list(GET layer 1 folder)
  orrery_test(${name} ${folder} orrery_${name})
endforeach()
target_link_libraries(test_clip PRIVATE orrery_scene)

# From a link to pixels, against known answers.
orrery_test(pictures pictures orrery_scene orrery_gl orrery_encode)
# These read every pixel.
target_compile_options(test_pictures PRIVATE -O1)
# A program of their own, since each opens and closes the EGL display.
orrery_test(shaders shaders orrery_scene orrery_gl)

# The readers of outside input, as libFuzzer drives them.
orrery_test(fuzz fuzz orrery_api)
if(ORRERY_FUZZER)
  add_executable(fuzzer fuzz/fuzzer/main.cpp fuzz/targets.cpp)
  target_link_libraries(fuzzer PRIVATE orrery_api)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

# The benchmark's crowds.
add_executable(load_client bench/load/main.cpp)
target_link_libraries(load_client PRIVATE orrery_options Boost::headers lib::fmt)
