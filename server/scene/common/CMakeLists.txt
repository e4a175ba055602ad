orrery_layer(scene_common LAYERS astro protocol picture LIBRARIES lib::cctz)
