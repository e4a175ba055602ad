#include "rays.glsl"
#ifdef FRAGMENT
#include "sphere.glsl"
#include "haze.glsl"
#include "eclipse.glsl"
uniform float over_max_rise;
uniform vec3 shape, to_sun;

void main() {
  float out_of_axis = length(ray.xy);
  vec2 along = vec2(out_of_axis * over_limb_distance, ray.z);
  // tan(a / 2) = sin a / (1 + cos a), where a is the angle above the limb.
  float rise = (out_of_axis - ray.z) / (length(along) * centre_distance + ray.z * limb_distance + along.x);
  vec3 light = haze_light(haze_texel(ray, sqrt(clamp(rise * over_max_rise, 0.0, 1.0))));
#if SHADOWS
  // Most of the light comes from where the ray is lowest.
  vec3 way = normalize(vec3(ray.xy * over_limb_distance, ray.z));
  vec3 lowest = centre_distance * (way.z > 0.0 ? vec3(way.xy * way.z, -dot(way.xy, way.xy)) : vec3(0.0, 0.0, -1.0));
  light *= eclipse_light(body_from_axis * lowest * shape, to_sun);
#endif
  fragment = vec4(tone_mapped(light), 0.0);
#if STILL
  fragment.rgb += dither();
#endif
}
#endif
