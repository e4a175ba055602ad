#ifdef VERTEX
layout(location = 0) in vec3 clip;  // x, y and w
layout(location = 1) in vec2 corner;
layout(location = 2) in vec3 white;
out vec2 uv;
flat out vec3 colour;

void main() {
  uv = corner;
  colour = white;
  gl_Position = vec4(clip.xy, 0.0, clip.z);
}
#else
#include "maps.glsl"
uniform sampler2D image;
uniform vec2 size;
uniform float saturation, black;
in vec2 uv;
flat in vec3 colour;

void main() {
#if STILL
  // read_map measures a pixel as if the image's width went once round a sphere.
  vec3 texel = read_map(image, size, uv, 2.0 * pi * footprint_of(vec3(uv * size / size.x, 0.0))).rgb;
#else
  vec3 texel = read_map(image, size, uv, 0.0).rgb;
#endif
#if GREY
  texel = texel.rrr;
#endif
  texel = mix(vec3(dot(texel, vec3(0.3, 0.45, 0.25))), texel, saturation);
  fragment = vec4(max(texel - black, 0.0) * colour, 0.0);
}
#endif
