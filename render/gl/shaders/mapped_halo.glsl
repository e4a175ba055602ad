#include "mapped_place.glsl"
#ifdef FRAGMENT
uniform float depth;

void main() {
  float reach = length(place.xy);
  float left = clamp(1.0 - (reach - 1.0) / depth, 0.0, 1.0);
  float lit = 0.03 + air_light(dot(place.xy, to_sun.xy) / reach);
  float thick = left * left;
  fragment = vec4(sqrt(air * lit) * (thick * (0.3 + 0.6 * thick * thick)), 0.0);
}
#endif
