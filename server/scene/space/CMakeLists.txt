orrery_layer(scene_space LAYERS almanac LIBRARIES Boost::headers Threads::Threads)
