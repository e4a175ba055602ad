orrery_layer(scene_globe LAYERS almanac)
