orrery_layer(scene_space LAYERS almanac)
