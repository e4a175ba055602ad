# Third-party libraries, each as the target lib::NAME.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(glm REQUIRED)

foreach(row
    cli11=CLI11 crypto=libcrypto curl=libcurl egl=epoxy erfa=erfa exif=libexif fmt=fmt freetype=freetype2
    icu=icu-i18n jpeg=libturbojpeg json=nlohmann_json log=spdlog png=libpng qrencode=libqrencode
    raqm=raqm utf8proc=libutf8proc x264=x264 zlib=zlib)
  string(REPLACE "=" ";" row ${row})
  list(GET row 0 name)
  list(GET row 1 package)
  pkg_check_modules(pc_${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
  add_library(lib::${name} ALIAS PkgConfig::pc_${name})
endforeach()

# These ship no pkg-config file.
foreach(name cctz csv jemalloc nova yuv)
  find_library(${name}_library ${name} REQUIRED)
  add_library(lib::${name} INTERFACE IMPORTED)
  target_link_libraries(lib::${name} INTERFACE ${${name}_library})
endforeach()

add_library(lib::glm INTERFACE IMPORTED)
target_link_libraries(lib::glm INTERFACE glm::glm)

# Only its headers: render/encode/mp4.cpp loads it when a clip is made.
pkg_check_modules(pc_avformat REQUIRED QUIET libavformat)
add_library(lib::avformat INTERFACE IMPORTED)
target_include_directories(lib::avformat INTERFACE ${pc_avformat_INCLUDE_DIRS})
target_link_libraries(lib::avformat INTERFACE ${CMAKE_DL_LIBS})
