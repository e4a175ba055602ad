#include "rays.glsl"

#ifdef FRAGMENT
#include "maps.glsl"

// Named as in picture::Landscape. The ray is east, north and up.
uniform sampler2D panorama;
uniform vec2 size;
uniform float top;
uniform vec3 colour;

void main() {
  float elevation = quick_atan(ray.z, length(ray.xy));
  vec2 uv = vec2(quick_atan(ray.x, ray.y) * (0.5 / pi), (top - elevation) / (top + 0.5 * pi));
  fragment = read_map(panorama, size, uv, footprint_of(normalize(ray))) * vec4(colour, 1.0) * step(0.0, uv.y);
#if STILL
  fragment.rgb += dither() * fragment.a;
#endif
}
#endif
