orrery_layer(encode LAYERS picture LIBRARIES lib::avformat lib::jpeg lib::png lib::x264 lib::yuv)
# At -O2, GCC leaves the loops of planes.cpp unvectorised.
target_compile_options(orrery_encode PRIVATE -O3)
