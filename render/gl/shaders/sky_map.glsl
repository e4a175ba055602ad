uniform sampler2D map;
uniform float brightness;

vec3 sky_at(vec3 direction) { return texture(map, equirectangular(direction)).rgb * brightness; }

#if STILL
#include "rays.glsl"
#ifdef FRAGMENT
void main() { fragment = vec4(sky_at(ray), 1.0); }
#endif

#elif defined(VERTEX)
layout(location = 0) in vec2 at;
layout(location = 1) in vec3 ray;
noperspective out vec3 colour;

void main() {
  colour = sky_at(ray);
  gl_Position = clip_position(at);
}
#else
noperspective in vec3 colour;

void main() { fragment = vec4(colour, 1.0); }
#endif
