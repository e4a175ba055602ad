orrery_layer(almanac LAYERS scene_common sky)
