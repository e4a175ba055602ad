orrery_layer(session LAYERS pipeline LIBRARIES lib::crypto)
