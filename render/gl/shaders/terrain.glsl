// Patches of ground. The light and the air are worked out at the vertices, and agree with globe.glsl from afar.
#include "ground_light.glsl"
uniform sampler2D maps, sunlit;
uniform vec3 sun_lean;  // to_sun, times the patch's `lean`

#ifdef VERTEX
#define BETWEEN out
#else
#define BETWEEN in
#endif
BETWEEN vec4 place;   // the first square's uv; the clouds' opacity; how much the lights show
BETWEEN vec4 direct;  // what reaches the camera from a white face square to the Sun; the level ground's sun cosine
BETWEEN vec4 spread;  // the same from the sky; how much slopes count
BETWEEN vec4 veil;    // what the air adds; the eye's cosine
BETWEEN vec4 sheen;   // the Sun and the sky in water; the share of a lunar scattering
#if PROJECTION == 1 || PROJECTION == 2
BETWEEN vec4 bent;    // the place in the picture, from its middle; how far that is at the vertices; the angle there
#endif

#ifdef VERTEX
#include "eclipse.glsl"
layout(location = 0) in vec4 vertex;  // from the patch's origin, and the height
layout(location = 1) in vec3 corner;  // in the patch, from 0 to 1; 1 at the foot of a skirt

// Of one patch. The last row of clip_from_patch gives a depth, from the nearest that the body could be.
uniform mat4 clip_from_patch;
uniform vec4 from_eye;  // the origin, in metres; the height of a skirt
uniform vec4 origin;    // from the centre, in radii; 1 where shadows were cast

// Named as in picture::Terrain and its parts.
uniform vec3 shape, below, to_sun, towards_sun, sunlight, to_planet, planetshine, ambient;
uniform float radius, over_depth_range, pixel_angle, far_relief, bounce, clear, lunar, cloud_opacity, lights;
uniform sampler2D haze_table;
uniform vec2 haze_inset, scale_heights;
uniform vec3 gas, dust, skylight, twilight;
uniform float widest, top, haze_share, horizon_term, haze_shadowed;

// The gas and the dust along so many metres from the ground, as metres at height 0. Between a few points the
// height is taken to change steadily.
vec2 air_along(float height, float rise, float metres) {
  vec2 sum = vec2(0.0);
  vec2 before = height / scale_heights;
  float done = 0.0;
  for (int piece = 1; piece <= 4; ++piece) {
    float along = metres * float(piece * piece) / 16.0;
    vec2 after = (height + along * (rise + along * (1.0 - rise * rise) / (2.0 * radius))) / scale_heights;
    vec2 change = abs(after - before) + 0.01;
    sum += (along - done) * exp(-min(before, after)) * (1.0 - exp(-change)) / change;
    before = after;
    done = along;
  }
  return sum;
}

// For a curved projection. The eye has x to the right, y down and z ahead.
uniform vec4 bending;  // clip space to a radian, twice; the stereographic divisor; a panorama's lift
uniform float half_way;  // 1 while a panorama's right half is drawn, and -1 for its left

// Also clips what would be torn across the picture: the ground behind the eye, or past a panorama's seam.
vec2 curved(vec3 eye, float eye_cosine) {
#if PROJECTION == 3
  float turn = atan(-eye.z, half_way * eye.x);
  gl_ClipDistance[0] = pi / 2.0 + 1e-3 - abs(turn);
  return bending.xy * vec2(half_way * (turn + pi / 2.0), bending.w + atan(eye.y, length(eye.xz)));
#else
  float aside = max(length(eye.xy), 1e-20);
  float angle = atan(aside, eye.z);
#if PROJECTION == 1
  float widest_angle = 0.48 * pi * bending.z;
  float slope = bending.z * tan(min(angle, widest_angle) / bending.z);
#else
  float widest_angle = 0.97 * pi;
  // The last degrees are stretched, so that the ragged cut lies outside a disc of 360 degrees. The skyline stays.
  float slope = angle + 2.0 * max(angle - 0.9 * pi, 0.0) * smoothstep(0.02, 0.15, eye_cosine);
#endif
#if PROJECTION
  gl_ClipDistance[0] = widest_angle - angle;
  bent = vec4(eye.xy * (slope / aside), slope, angle);
#endif
  return bending.xy * eye.xy * (slope / aside);
#endif
}

void main() {
  vec3 point = origin.xyz + vertex.xyz / radius;
  vec3 up = normalize(point / (shape * shape));
  vec3 ray = from_eye.xyz + vertex.xyz;
  float away = length(ray);
  vec3 to_eye = -ray / away;
  float eye_cosine = dot(up, to_eye);

  vec4 clip = clip_from_patch * vec4(vertex.xyz - up * (corner.z * from_eye.w), 1.0);
#if PROJECTION
  clip = vec4(curved(clip.xyz, eye_cosine), 1.0, length(clip.xyz));
#endif
  // Logarithmic, so that one buffer tells pebbles apart, and mountains too.
  float depth = 0.999 - log2(max(clip.w, 0.0) + 1.0) * over_depth_range;
  gl_Position = vec4(clip.xy, depth * clip.z, clip.z);

  float level_cosine = dot(up, to_sun);
  float pixel = away * pixel_angle;
  float afar = smoothstep(100.0, 1500.0, pixel);
  float relief = clamp(sqrt(pixel * (1.0 / 350.0)), 1.0, far_relief);
  // Without cast shadows, a slope that faces the Sun past the terminator must still be dark.
  relief *= max(clamp(level_cosine * 14.0 + 0.8, 0.0, 1.0), origin.w);
  vec3 sun = sunlight * eclipse_light(point, to_sun);
  vec3 sky = ambient + planetshine * max(dot(up, to_planet), 0.0) + sun * (bounce * max(level_cosine, 0.0));
  vec3 through = vec3(1.0);
  vec3 mirrored = vec3(0.0);
  veil = vec4(0.0, 0.0, 0.0, mix(0.6, max(eye_cosine, 0.0), afar));

#if HAZE
  float to_top = radius * (sqrt(eye_cosine * eye_cosine + 2.0 * max(top - vertex.w, 0.0) / radius) - eye_cosine);
  vec2 air = air_along(vertex.w, eye_cosine, min(away, to_top)) * haze_share;
  through = exp(-gas * air.x - dust * air.y);
  vec3 aside = normalize(point / shape) - below;
  float arc = 2.0 * asin(min(0.5 * length(aside), 1.0));
  vec3 level = ray - below * dot(ray, below);
  float column = sqrt(max(0.5 - 0.5 * dot(level, towards_sun) * inversesqrt(max(dot(level, level), 1e-6)), 0.0));
  vec3 squeezed = linear(textureLod(haze_table, mix(haze_inset, 1.0 - haze_inset, vec2(column, sqrt(min(arc / widest, 1.0)))), 0.0).rgb);
  vec3 glow = squeezed / (1.004 - squeezed) * max(sun / max(sunlight, 1e-9), haze_shadowed);
  veil.rgb = glow * (1.0 - through);

  vec2 overhead = scale_heights * exp(-vertex.w / scale_heights);
  sky += sun * skylight * sky_share(level_cosine) + twilight;
  sun *= exp(-(gas * overhead.x + dust * overhead.y) * sun_air_mass(level_cosine, horizon_term));
  float grazing = 1.0 - clamp(eye_cosine + 0.1, 0.0, 1.0);
  mirrored = glow * (0.4 * (1.0 - afar) * grazing * grazing * grazing * grazing);
#endif

  place = vec4((corner.xy * 64.0 + 0.5) / vec2(65.0, 130.0), cloud_opacity * smoothstep(1.0, 2.2, away / clear),
               lights * through.g * (1.0 - smoothstep(-0.12, 0.03, level_cosine)));
  direct = vec4(sun * through, level_cosine);
  spread = vec4(sky * through, relief);
  sheen = vec4((sun * (glint(up, to_sun, to_eye, max(eye_cosine, 0.0)) * clamp(level_cosine * 12.0, 0.0, 1.0)) + mirrored) * through,
               lunar * mix(0.5, 1.0, afar));
}
#else
void main() {
  vec4 ground = texture(maps, place.xy);
  vec4 lie = texture(maps, place.xy + vec2(0.0, 0.5));
  float tilt = dot(lie.xyz * (255.0 / 127.0) - 128.0 / 127.0, sun_lean);
  float cloud = 0.0;
#if CLOUDS
  cloud = lie.a * place.z;
  ground.rgb = mix(ground.rgb, cloud_colour, cloud);
#endif
  float lit = max(direct.w + tilt * spread.w * (1.0 - cloud), 0.0);
#if LUNAR
  lit = lunar_lambert(lit, veil.w, sheen.w);
#endif
  float seen = 1.0;
#if STILL
  seen = max(texture(sunlit, place.xy * vec2(1.0, 2.0)).r, cloud);
#endif
  // Slopes that face the Sun face the brighter part of the sky too, which gives shade its shape.
  vec3 light = linear(ground.rgb) * (direct.rgb * (lit * seen) + spread.rgb * max(1.0 + 0.7 * tilt, 0.0)) + veil.rgb;
#if WATER
  float water = max(1.0 - ground.a * (255.0 / 128.0), 0.0);
  float city = max(ground.a * (255.0 / 127.0) - 128.0 / 127.0, 0.0);
  light += sheen.rgb * (water * (1.0 - cloud) * (1.0 - cloud) * max(1.0 + 4.0 * tilt, 0.0));
  light += town_light(city, cloud) * place.w;
#endif
  fragment = vec4(tone_mapped(light), 1.0);
#if STILL
  fragment.rgb += dither();
#endif
#if PROJECTION == 1 || PROJECTION == 2
  // A coarse triangle behind the eye has corners on opposite sides of the picture, and would lie across it.
  if (bent.w > 1.6 && length(bent.xy) < 0.8 * bent.z) discard;
#endif
}
#endif
