orrery_layer(scene LAYERS scene_space scene_city scene_globe)
