orrery_layer(scene_city LAYERS scene_common city)
