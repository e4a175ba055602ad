orrery_layer(assets LAYERS astro picture protocol LIBRARIES lib::fmt lib::jpeg lib::json lib::png lib::utf8proc)
