orrery_layer(scene LAYERS scene_space scene_code_city scene_globe)
