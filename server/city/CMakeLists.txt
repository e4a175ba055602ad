orrery_layer(city LAYERS assets picture protocol LIBRARIES lib::crypto)
