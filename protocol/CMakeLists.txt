orrery_layer(protocol LIBRARIES lib::fmt lib::json lib::utf8proc Boost::url)
