uniform sampler2D map;
uniform float brightness;

vec3 sky_at(vec3 direction) {
  vec3 light = texture(map, equirectangular(direction)).rgb * brightness;
#if NEGATIVE
  // The faintest glow is left out, so that most of the paper stays clean.
  return vec3(1.0 - 0.16 * smoothstep(0.03, 0.3, light.g));
#else
  return light;
#endif
}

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
