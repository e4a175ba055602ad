orrery_layer(assets LAYERS astro picture protocol
  LIBRARIES lib::csv lib::exif lib::fmt lib::icu lib::jpeg lib::json lib::png lib::utf8proc lib::zlib)
