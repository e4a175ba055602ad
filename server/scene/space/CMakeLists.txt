orrery_layer(scene_space LAYERS scene_common sky)
