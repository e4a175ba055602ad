#include "patch.glsl"
#ifdef FRAGMENT
// Named as in picture::Sliver.
uniform float radius, reach, cover_radius;
uniform vec2 cover;
uniform vec3 colour;

void main() {
  vec2 away = rounded(from_centre());
  float out_px = max(length(away), 1e-6);
  vec2 outwards = away / out_px;
  // From the cover's edge to the limb, along this radius.
  float aside = cover.x * outwards.y - cover.y * outwards.x;
  float between = 1.0 - dot(cover, outwards) - sqrt(max(cover_radius * cover_radius - aside * aside, 0.0));
  // Round a cover that is too small, light also comes through the deepest valleys of the side that has closed.
  float valleys = 0.0005 * (1.0 - smoothstep(0.9995, 1.0, cover_radius));
  float width = max(between, 0.0) + valleys * exp(min(between, 0.0) / 0.002);
  float gap_px = max(abs(out_px - radius * (1.0 - 0.5 * width)) - 0.5 * radius * width, 0.0);

  float core = clamp(1.2 - gap_px, 0.0, 1.0) * min(sqrt(width * 4000.0), 1.0);
  float near = 1.0 / (1.0 + gap_px / (1.0 + 0.25 * radius * sqrt(width)));
  float window = max(1.0 - gap_px / min(reach, radius), 0.0);
  float bloom = 0.8 * near * near * window * window * width / (width + 0.001);
  fragment = vec4(min(colour * (core + bloom), 1.0), 0.0);
}
#endif
