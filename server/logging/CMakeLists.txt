orrery_layer(logging LIBRARIES lib::json lib::log)
