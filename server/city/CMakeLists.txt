orrery_layer(city LAYERS protocol picture LIBRARIES lib::crypto)
