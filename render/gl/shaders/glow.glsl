#include "patch.glsl"
#ifdef FRAGMENT
#include "noise.glsl"
uniform float radius, falloff, reach, turn, grain;
uniform vec3 colour;

void main() {
  vec2 away = rounded(from_centre());
  float height = max(length(away) - radius, 0.0);
  float spread = falloff;
#if CORONA
  // Long streamers near the equator, and fine plumes all round.
  vec2 towards = mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * away / max(length(away), 1e-6);
  float bend = 0.25 * height / radius;
  spread *= 0.75 + 0.5 * towards.x * towards.x + 0.8 * smooth_noise(vec3(towards * 2.2, 3.0 + 0.3 * bend)).x +
            0.30 * smooth_noise(vec3(towards * 8.0, bend)).y + 0.16 * smooth_noise(vec3(towards * 26.0, bend)).z;
#endif
  float near = 1.0 / (1.0 + height / spread);
  float window = max(1.0 - height / (reach - radius), 0.0);
  float strength = near * mix(near, 1.0, 0.25) * window * window;
  fragment = vec4(min(colour * strength, 1.0) + grain * dither(), 0.0);
}
#endif
