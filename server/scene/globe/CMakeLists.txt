orrery_layer(scene_globe LAYERS scene_common sky)
