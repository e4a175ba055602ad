orrery_layer(session LAYERS logging pipeline LIBRARIES lib::crypto lib::icu)
