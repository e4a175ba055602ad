orrery_layer(pipeline LAYERS encode gl scene_common LIBRARIES Threads::Threads)
