orrery_layer(picture LIBRARIES lib::glm lib::freetype lib::raqm lib::utf8proc lib::yuv)
