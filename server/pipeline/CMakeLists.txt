orrery_layer(pipeline LAYERS encode gl logging scene_common LIBRARIES Boost::headers Threads::Threads)
