orrery_layer(sky LAYERS assets protocol terrain)
