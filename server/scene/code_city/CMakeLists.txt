orrery_layer(scene_code_city LAYERS scene_common city)
