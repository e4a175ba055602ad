orrery_layer(scene_common LAYERS protocol picture)
