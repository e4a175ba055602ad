#include "rays.glsl"
#ifdef FRAGMENT
uniform vec3 fill, outline;
uniform float outline_width;

void main() {
  float inside = ray.z - length(ray.xy);
  float inside_px = inside / max(length(vec2(dFdx(inside), dFdy(inside))), 1e-20);
  vec3 colour = mix(outline, fill, clamp(inside_px - outline_width * pixel_ratio.y + 0.5, 0.0, 1.0));
  fragment = vec4(colour, 1.0) * clamp(inside_px + 0.5, 0.0, 1.0);
}
#endif
