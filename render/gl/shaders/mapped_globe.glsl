#include "mapped_place.glsl"
#ifdef FRAGMENT
#define SPHERE 0
#define FLAT 1

uniform sampler2D map;
uniform mat3 body_from_eye;
uniform vec3 halfway;
uniform vec2 sample_size;
uniform float middle_longitude, roundness, level;
uniform int samples;

// Night is never black, so that the whole planet can be made out.
const vec3 moonlight = vec3(0.042, 0.058, 0.10);
const vec3 sodium_light = vec3(1.0, 0.62, 0.26);

// Mollweide's y = sin t, where 2t + sin 2t = pi sin(latitude). It is smooth in (1 - sin(latitude))^(2/3),
// and this least-squares fit is within 1e-4: a tenth of a row.
float mollweide_y(float sine) {
  float q = pow(max(1.0 - abs(sine), 1e-9), 2.0 / 3.0);
  float y = (1.0 - q) * (1.0 + q * (0.11585508 + q * (0.02684615 + q * 0.0327922)));
  return sine < 0.0 ? -y : y;
}

// `turns` is the longitude, `y` Mollweide's, and `facing` the cosine between `up` and the viewer.
vec3 shown_at(vec3 up, float turns, float y, float facing) {
  vec2 uv = vec2(0.5 + turns, 0.5 - 0.5 * y);
#if FILTERED
  // The projection keeps areas, so one level suits all of it, but for the slant at the limb.
  vec4 ground = textureLod(map, uv, level - 0.5 * log2(facing + 0.01) - 0.3);
#else
  vec4 ground = texture(map, uv);
#endif
  vec3 albedo = linear(ground.rgb);
  float sun_cosine = dot(up, to_sun);
  float sloped = sun_cosine;
#if SLOPE
  float eastward = (up.x * to_sun.y - up.y * to_sun.x) * inversesqrt(dot(up.xy, up.xy) + 1e-3);
  sloped += (ground.a * 2.0 - 256.0 / 255.0) * eastward * night * clamp(sun_cosine * 14.0 + 0.8, 0.0, 1.0);
#endif
  // Brighter at a low Sun than paint would be, so that the day side is a map and the terminator a line.
  float lit = max(sloped + 0.02, 0.0);
  float day = mix(1.15, 1.3 * lit / (lit + 0.16) * (0.7 + 0.45 * lit), night);
  vec3 light = albedo * (moonlight + day);
#if WATER
  float city = max(ground.a * 255.0 / 127.0 - 128.0 / 127.0, 0.0);
  light += sodium_light * (city * (0.3 + 1.6 * city) * night * clamp(0.2 - 9.0 * sun_cosine, 0.0, 1.0));
#endif
#if FORM == FLAT
  return tone_mapped(light);
#else
#if WATER
  float water = max(1.0 - ground.a * 255.0 / 128.0, 0.0);
  float glint = 1.0 / (1.0 + 11.0 * (1.0 - dot(up, halfway)));
  light += vec3(0.035, 0.075, 0.10) * (glint * glint * glint * water * day * night * roundness);
#endif
  float slant = (1.0 - facing) * roundness;
  float haze = slant * slant * (0.2 + 0.6 * slant * slant);
  light *= 1.0 - 0.45 * slant * slant;
  return tone_mapped(light + air * (haze * (0.03 + air_light(sun_cosine))));
#endif
}

vec3 shown_towards(vec3 up, float facing) {
  return shown_at(up, quick_atan(up.y, up.x) / (2.0 * pi), mollweide_y(up.z), facing);
}

// One sample of the unit disc, times the share of it that lies inside.
vec4 sample_at(vec2 point) {
  float squared = max(dot(point, point), 1e-12);
  float inverse = inversesqrt(squared);
#if FORM == SPHERE
  float inside = 0.5 + (1.0 - squared * inverse) / sample_size.y;
  float facing = sqrt(max(1.0 - squared, 0.0));
  vec3 shown = shown_towards(body_from_eye * vec3(point * min(inverse, 1.0), facing), facing);
#else
  float inside = 0.5 + (1.0 / inverse - squared) / max(length(point * sample_size), 1e-12);
  point *= min(inverse, 1.0);
  float cos_theta = sqrt(max(1.0 - point.y * point.y, 1e-9));
  float sine = 2.0 / pi * (quick_atan(point.y, cos_theta) + point.y * cos_theta);
  float longitude = middle_longitude + pi * point.x / cos_theta;
  vec3 up = vec3(vec2(cos(longitude), sin(longitude)) * sqrt(max(1.0 - sine * sine, 0.0)), sine);
  vec3 shown = shown_at(up, longitude / (2.0 * pi), point.y, 1.0);
#endif
  return vec4(shown, 1.0) * clamp(inside, 0.0, 1.0);
}

void main() {
#if FORM != SPHERE && FORM != FLAT
  float inside = clamp(place.w / max(fwidth(place.w), 1e-6), 0.0, 1.0);
  fragment = vec4(shown_towards(normalize(place.xyz), clamp(place.w, 0.0, 1.0)), 1.0) * inside;
#elif FILTERED
  vec4 sum = vec4(0.0);
  vec2 first = place.xy - 0.5 * float(samples - 1) * sample_size;
  for (int row = 0; row < samples; ++row) {
    for (int column = 0; column < samples; ++column) sum += sample_at(first + vec2(column, row) * sample_size);
  }
  fragment = sum / float(samples * samples);
  fragment.rgb += dither() * fragment.a;
#else
  fragment = sample_at(place.xy);
#endif
}
#endif
