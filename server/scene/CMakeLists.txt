orrery_layer(scene LAYERS scene_space scene_globe)
