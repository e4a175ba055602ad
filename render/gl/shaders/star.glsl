#include "rays.glsl"
#ifdef FRAGMENT
#include "sphere.glsl"
#include "noise.glsl"
uniform vec3 light;
uniform float cells, phase, opacity;

// Bright cells parted by dark lanes (Worley 1996), from about -0.5 to 0.5.
float granules(vec3 point) {
  ivec3 corner = ivec3(floor(point));
  vec3 inside = fract(point);
  float nearest = 9.0;
  float next = 9.0;
  for (int i = 0; i < 8; ++i) {
    ivec3 step = ivec3(i & 1, (i >> 1) & 1, i >> 2);
    vec3 away = vec3(step) + 0.6 * (random_at(corner + step) - 0.5) - inside;
    float squared = dot(away, away);
    next = min(next, max(nearest, squared));
    nearest = min(nearest, squared);
  }
  return smoothstep(0.0, 0.45, next - nearest) - 0.8 * nearest - 0.2;
}

void main() {
  Hit hit = hit_sphere(ray);
  float heat = 0.0;
#if CELLS
  // Carrying the noise round a circle makes the cells boil, and brings them back after one phase.
  vec3 drift = 5.0 * vec3(cos(2.0 * pi * phase), sin(2.0 * pi * phase), 0.0);
  vec3 point = hit.point * cells;
  float cell_px = 1.0 / max(length(fwidth(point)), 1e-6);
  vec3 broad = smooth_noise(hit.point * cells * 0.23 + drift.zxy * 0.3);
  vec3 warp = smooth_noise(point * 0.9 + drift);
  heat = 0.20 * granules(point + 0.9 * warp + 2.0 * broad + drift.yzx) * smoothstep(0.7, 2.2, cell_px) +
         0.26 * broad.x * smoothstep(0.3, 1.0, cell_px);
#endif
  // The limb is darker, and more so in blue (the linear law, with the Sun's coefficients from Allen 1973).
  vec3 darkening = 1.0 - vec3(0.55, 0.70, 0.85) * (1.0 - hit.facing);
  vec3 emitted = light * darkening * darkening * exp(heat * vec3(1.5, 2.2, 3.0));
  fragment = vec4(tone_mapped(emitted) + dither(), 1.0) * (coverage(ray) * opacity);
}
#endif
