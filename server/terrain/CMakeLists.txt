orrery_layer(terrain LAYERS feed LIBRARIES lib::jpeg)
