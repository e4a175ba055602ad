#include "patch.glsl"
#ifdef FRAGMENT
// Named as in picture::Phase.
uniform float radius, terminator;
uniform vec2 sunwards;
uniform vec3 colour;

void main() {
  vec2 away = from_centre();
  float along = dot(away, sunwards);
  float aside = away.x * sunwards.y - away.y * sunwards.x;
  float chord = sqrt(max(radius * radius - aside * aside, 1e-4));
  // Real pixels inside the limb and past the terminator, which is half an ellipse.
  vec2 inside = pixel_ratio.y * vec2(radius - length(away),
                                     (along - terminator * chord) * chord / length(vec2(chord, terminator * aside)));
  vec2 share = clamp(inside + 0.5, 0.0, 1.0);
  float lit = terminator > 0.0 ? max(share.x + share.y - 1.0, 0.0) : min(share.x, share.y);
  fragment = vec4(min(colour * (lit * (1.5 - 0.5 * lit)), 1.0), 0.0);
}
#endif
