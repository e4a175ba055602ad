orrery_layer(clip LAYERS pipeline LIBRARIES lib::icu)
