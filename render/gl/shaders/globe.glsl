#include "rays.glsl"
#ifdef FRAGMENT
#include "sphere.glsl"
#include "haze.glsl"
#include "ring_profile.glsl"
#include "maps.glsl"
#include "eclipse.glsl"
#include "ground_light.glsl"

// Named as in picture::Globe.
uniform sampler2D map, normals, clouds, grain_tile;
uniform vec2 map_size, normals_size, clouds_size;
uniform vec3 shape, over_shape, map_stretch, to_sun, sunlight, to_planet, planetshine, ambient;
uniform float lunar, cloud_opacity, lights, opacity;
uniform vec3 zenith_depth, skylight, twilight;
uniform float max_air_mass, haze_shadowed;
uniform float horizon_term;  // (2 / the horizon's air mass) squared
uniform vec3 grain_u, grain_v;
uniform vec4 grain_sizes[3];
uniform float near_ground;

float diffuse(float sun_cosine, float eye_cosine) { return lunar_lambert(max(sun_cosine, 0.0), eye_cosine, lunar); }

// exp(-depth). In motion it is a power that is within 0.01 of that, or 0.04 on a small disc, in a third of the time.
vec3 dimming(vec3 depth) {
#if STILL
  return exp(-depth);
#else
  const int squarings = SMALL > 0 ? 3 : 5;
  vec3 left = max(1.0 - depth * (1.0 / float(1 << squarings)), 0.0);
  for (int i = 0; i < squarings; ++i) left *= left;
  return left;
#endif
}

vec3 grain_at(vec3 aside) {
  vec2 plane = vec2(dot(aside, grain_u), dot(aside, grain_v));
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 3; ++i) {
    sum += grain_sizes[i].w * (texture(grain_tile, grain_sizes[i].xy + plane * grain_sizes[i].z).xyz - 0.5);
  }
  return sum;
}

void main() {
  Hit hit = hit_sphere(ray);
  float over_aside = inversesqrt(max(dot(ray.xy, ray.xy), 1e-30));
#if ROUND
  vec3 up = hit.point;
#else
  vec3 up = normalize(hit.point * over_shape);
#endif
  vec2 uv = equirectangular(hit.point * map_stretch);
  float footprint = footprint_of(hit.point);
  vec4 ground = read_map(map, map_size, uv, footprint);
  float level_cosine = dot(up, to_sun);

  // Slopes change only the light's cosine, and to first order they add to it.
  vec3 east = vec3(-up.y, up.x, 0.0) / max(length(up.xy), 1e-6);
  float tilt = 0.0;
#if NORMALS
  vec2 slope = read_map(normals, normals_size, uv, footprint).xy * 2.0 - 256.0 / 255.0;
  tilt = slope.x * dot(east, to_sun) + slope.y * dot(cross(up, east), to_sun);
#elif SLOPE
  tilt = (ground.a * 2.0 - 256.0 / 255.0) * dot(east, to_sun);
#endif

#if WATER
  float water = max(1.0 - ground.a * (255.0 / 128.0), 0.0);
  float city = max(ground.a * (255.0 / 127.0) - 128.0 / 127.0, 0.0);
#else
  float water = 0.0;
#endif
#if GRAIN
  vec3 rough = grain_at(hit.aside);
  tilt += (rough.x * dot(grain_u, to_sun) + rough.y * dot(grain_v, to_sun)) * (0.6 - 0.57 * water);
  ground.rgb *= 1.0 + rough.z * (1.0 - 0.95 * water);
#if WATER
  city *= max(1.0 + 7.0 * (rough.z + 0.5 * rough.y), 0.0);
#endif
#endif
  float cloud = 0.0;
#if CLOUDS
  cloud = read_map(clouds, clouds_size, uv, footprint).r * cloud_opacity;
#if GRAIN
  cloud = clamp(cloud + 11.0 * (rough.z + 0.5 * rough.x) * cloud * (1.0 - cloud), 0.0, 1.0);
#endif
  ground.rgb = mix(ground.rgb, cloud_colour, cloud);
#endif
  vec3 albedo = linear(ground.rgb);
  // Past the terminator, a slope that faces the Sun still lies in the shadow of the ground.
  float sun_cosine = level_cosine + tilt * (1.0 - cloud) * clamp(level_cosine * 14.0 + 0.8, 0.0, 1.0);

  vec3 shade = eclipse_light(hit.point * shape, to_sun);
#if RING_SHADOW
  float to_plane = -hit.point.z * shape.z / to_sun.z;
  float ring_depth = ring_at(length(hit.point.xy + to_sun.xy * to_plane)).a;
  shade *= to_plane > 0.0 ? 0.04 + 0.96 * exp(-ring_depth / max(abs(to_sun.z), 0.02)) : 1.0;
#endif

#if LUNAR
  vec3 direct = albedo * diffuse(sun_cosine, hit.facing);
#else
  vec3 direct = albedo * max(sun_cosine, 0.0);
#endif
  vec3 glow = albedo * ambient;
#if PLANETSHINE
  glow += albedo * planetshine * diffuse(dot(up, to_planet), hit.facing);
#endif
#if WATER
  #if GRAIN
  vec3 wave = normalize(up + (rough.x * grain_u + rough.y * grain_v) * (1.1 * near_ground));
#else
  vec3 wave = up;
#endif
  direct += glint(wave, to_sun, hit.to_eye, hit.facing) * clamp(level_cosine * 12.0, 0.0, 1.0) * water * (1.0 - cloud) * (1.0 - cloud);
  glow += town_light(city, cloud) * (lights * (1.0 - smoothstep(-0.12, 0.03, level_cosine)));
#endif

#if HAZE && AFAR
  vec4 haze = texture(haze_table, vec2(0.5 - 0.5 * ray.x * over_aside, hit.facing));
  float eye_air_mass = haze.a * haze.a * max_air_mass;
  vec3 lit = direct * dimming(zenith_depth * sun_air_mass(level_cosine, horizon_term)) + albedo * skylight * sky_share(level_cosine);
  vec3 light = (sunlight * shade * lit + glow) * dimming(zenith_depth * eye_air_mass) + 4.0 * linear(haze.rgb) * shade;
#elif HAZE
  vec4 haze = haze_texel(ray, sqrt(hit.facing * inversesqrt(1.0 + sqrt(max(1.0 - hit.facing * hit.facing, 0.0)))));
  vec3 lit = direct * dimming(zenith_depth * sun_air_mass(level_cosine, horizon_term)) + albedo * skylight * sky_share(level_cosine);
  vec3 light = (sunlight * shade * lit + albedo * twilight + glow) * dimming(zenith_depth * (haze.a * haze.a * max_air_mass)) +
               haze_light(haze) * max(shade, haze_shadowed);
#if GRAIN && WATER
  // The sea mirrors the low sky.
  float grazing = 1.0 - clamp(dot(wave, hit.to_eye) + 0.1, 0.0, 1.0);
  light += haze_light(haze_texel(ray, 0.0)) * (water * near_ground * 0.45 * grazing * grazing * grazing * grazing);
#endif
#else
  vec3 light = sunlight * shade * direct + glow;
#endif

  vec3 shown = tone_mapped(light);
#if STILL
  shown += dither();
#endif
  fragment = vec4(shown, 1.0) * (coverage(ray) * opacity);
}
#endif
