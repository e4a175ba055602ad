#include "rays.glsl"
#ifdef FRAGMENT
#include "sphere.glsl"
#include "ring_profile.glsl"
uniform vec3 shape, camera, to_sun, sunlight;
uniform float opacity;

void main() {
  vec3 point = vec3(ray.xy / max(ray.z, 1e-20), 0.0);
  vec4 ring = ring_at(length(point));
  float eye = max(abs(normalize(camera * shape - point).z), 1e-4);
  // The Sun's disc and the planet keep the rings from going quite black at the equinox.
  float sun = max(abs(to_sun.z), 0.02);

  // Single scattering in a thin slab (Chandrasekhar 1950), from its lit face and through it.
  float through_eye = exp(-ring.a / eye);
  float through_sun = exp(-ring.a / sun);
  float reflected = sun / (sun + eye) * (1.0 - through_eye * through_sun);
  float gap = abs(eye - sun) < 1e-3 ? 1e-3 : eye - sun;
  float transmitted = sun / gap * (exp(-ring.a / (sun + gap)) - through_sun) + 0.03 * reflected;
  float scattered = camera.z * to_sun.z > 0.0 ? reflected : transmitted;

  // Where the planet is the unit sphere, its shadow is a cylinder.
  vec3 sun_axis = normalize(to_sun / shape);
  float from_axis = length(cross(point, sun_axis));
  float softness = fwidth(from_axis) + 0.003;
  float lit = dot(point, sun_axis) < 0.0 ? clamp((from_axis - 1.0) / softness + 0.5, 0.002, 1.0) : 1.0;

  float seen = 1.0 - coverage(second_ray) * float(dot(point, camera) < 1.0);
  float alpha = 1.0 - through_eye;
  // The blend is of displayed values, so the light is mapped as if the ring were solid.
  vec3 shown = tone_mapped(ring.rgb * sunlight * (3.3 * scattered * lit / max(alpha, 1e-3)));
  fragment = vec4(shown * pow(max(alpha, 1e-6), 0.75), alpha) * (seen * opacity * step(0.0, ray.z));
}
#endif
