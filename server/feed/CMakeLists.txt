orrery_layer(feed LAYERS assets logging LIBRARIES lib::curl)
