orrery_layer(encode LAYERS picture LIBRARIES lib::jpeg lib::png lib::x264 lib::yuv)
