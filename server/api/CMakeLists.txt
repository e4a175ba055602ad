orrery_layer(api LAYERS scene session LIBRARIES lib::crypto lib::log lib::qrencode)
