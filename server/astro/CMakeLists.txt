orrery_layer(astro LIBRARIES lib::erfa lib::fmt lib::glm lib::nova)

set(de440_file ${PROJECT_SOURCE_DIR}/data/sky/de440.bin)
set_source_files_properties(de440.cpp PROPERTIES
  COMPILE_DEFINITIONS ORRERY_DE440_FILE="${de440_file}" OBJECT_DEPENDS ${de440_file} SKIP_UNITY_BUILD_INCLUSION ON)
