#include "rays.glsl"
#ifdef FRAGMENT
uniform sampler2D face;  // colour, and the dust's opacity
uniform vec3 camera;
uniform float brightness, grain;

// The light of a Gaussian cloud along the ray ahead, over that of a ray down its z axis.
float cloud(vec3 sigma, vec3 direction) {
  vec3 along = direction / sigma;
  float stretch = inversesqrt(dot(along, along));
  vec3 nearest = cross(camera / sigma, along) * stretch;
  float ahead = -dot(camera / sigma, along) * stretch;
  float share_ahead = 0.5 + 0.5 * ahead * inversesqrt(1.0 + ahead * ahead * 0.9);
  return max(exp(-0.5 * dot(nearest, nearest)) - 0.007, 0.0) * stretch / sigma.z * clamp(share_ahead, 0.0, 1.0);
}

void main() {
  vec3 direction = normalize(second_ray);
  float steepness = abs(direction.z);
  float way = -camera.z / direction.z;
  vec2 point = camera.xy + direction.xy * way;
  // Seen from near its plane the thin disc gives way to the thick one.
  float thin = way > 0.0 && dot(point, point) < 1.0 ? smoothstep(0.02, 0.22, steepness) * smoothstep(0.0, 0.06, way) : 0.0;
  vec4 disc = texture(face, clamp(point, -1.0, 1.0) * 0.5 + 0.5) * thin;

  vec3 light = linear(disc.rgb) * inversesqrt(max(steepness, 0.2));
  vec3 bulge = vec3(1.0, 0.76, 0.48) * (0.9 * cloud(vec3(0.028, 0.024, 0.02), direction) +
                                        0.30 * cloud(vec3(0.075, 0.06, 0.04), direction));
  vec3 thick = vec3(0.75, 0.74, 0.85) * 0.014 * cloud(vec3(0.36, 0.36, 0.016), direction);
  float dust = 0.05 * cloud(vec3(0.42, 0.42, 0.005), direction) * (1.0 - thin);
  light += (bulge * (1.0 - 0.6 * disc.a) + thick) * exp(-dust * dust * vec3(0.10, 0.13, 0.17));
  fragment = vec4(tone_mapped(light * brightness) + grain * dither(), 0.0);
}
#endif
