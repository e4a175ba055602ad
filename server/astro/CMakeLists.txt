orrery_layer(astro LIBRARIES lib::erfa lib::fmt lib::glm lib::nova)
