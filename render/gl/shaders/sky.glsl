#include "rays.glsl"
#ifdef FRAGMENT
#include "sphere.glsl"
#include "haze.glsl"
uniform float over_max_rise;


void main() {
  float out_of_axis = length(ray.xy);
  vec2 along = vec2(out_of_axis * over_limb_distance, ray.z);
  // tan(a / 2) = sin a / (1 + cos a), where a is the angle above the limb.
  float rise = (out_of_axis - ray.z) / (length(along) * centre_distance + ray.z * limb_distance + along.x);
  vec3 light = haze_light(haze_texel(ray, sqrt(clamp(rise * over_max_rise, 0.0, 1.0))));
  fragment = vec4(tone_mapped(light), 0.0);
#if STILL
  fragment.rgb += dither();
#endif
}
#endif
