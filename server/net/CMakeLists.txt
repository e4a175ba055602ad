orrery_layer(net LAYERS api)
