orrery_layer(picture LIBRARIES lib::glm lib::freetype lib::utf8proc lib::yuv)
