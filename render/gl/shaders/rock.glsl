// Named as in picture::Rock and picture::SunView.
uniform float sun_texel;

#ifdef VERTEX
uniform mat4 clip_from_body;
uniform mat3 sun_from_body;
uniform vec3 eye;
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec2 fringe;
out vec3 point;
out vec3 normal;
out vec3 in_sun;
out vec3 to_eye;
out float cover;

void main() {
  point = corner;
  normal = corner_normal;
  to_eye = eye - corner;
  // Lifted off the ground, which would otherwise shade itself between texels.
  in_sun = sun_from_body * (corner + corner_normal * (0.002 + 1.2 * sun_texel));
  cover = 1.0 - length(fringe);
  gl_Position = clip_from_body * vec4(corner, 1.0);
  gl_Position.xy += fringe * 2.0 / (viewport * pixel_ratio) * gl_Position.w;
}
#else
#include "maps.glsl"
#include "eclipse.glsl"
#include "noise.glsl"

uniform sampler2D map, normals, heights;
uniform vec4 depth_from_body;
uniform vec2 map_size, normals_size;
uniform vec3 to_sun, sunlight, to_planet, planetshine, ambient;
in vec3 point;
in vec3 normal;
in vec3 in_sun;
in vec3 to_eye;
in float cover;

// The lunar-Lambert law (McEwen 1991).
float dust(float light_cosine, float eye_cosine) {
  float lit = max(light_cosine, 0.0);
  return lit * (0.45 + 0.935 / (lit + eye_cosine + 0.12));
}

float sunlit(vec2 aside) {
  float over = texture(heights, (in_sun.xy + aside * sun_texel) * 0.5 + 0.5).r - in_sun.z;
  return clamp(1.0 - over * 25.0, 0.0, 1.0);
}

// Made-up craters too small for the map: their slope, and their shade. Each cell of a grid holds a ball, which
// leaves a bowl where the ground cuts it. The finest grid has cells of a few pixels.
vec4 craters(float pixel) {
  float finest = min(-log2(pixel * 6.0), 17.0);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < CRATERS; ++i) {
    float level = floor(finest) - float(i);
    float weight = clamp(min(finest - level, float(CRATERS) - (finest - level)), 0.0, 1.0) * step(3.5, level);
    vec3 at = point * exp2(level) + level * vec3(0.37, 0.71, 0.13);
    vec3 chance = random_at(ivec3(floor(at)) + int(level) * 97);
    float radius = 0.25 + 0.24 * chance.x;
    vec3 away = (fract(at) - 0.5 - (chance.yzx - 0.5) * (1.0 - 2.0 * radius)) / radius;
    float square = min(dot(away, away), 1.0);
    float bowl = (1.0 - square) * (1.0 - square);
    sum += weight * (0.45 + chance.z * chance.z) * bowl * vec4(away * (2.6 - 4.6 * square), chance.y - 0.55);
  }
  return sum;
}

void main() {
  vec3 up = normalize(normal);
  vec3 outwards = normalize(point);
  vec2 uv = equirectangular(outwards);
  vec3 ground = read_map(map, map_size, uv, footprint_of(outwards)).rgb;
  vec3 slope = vec3(0.0);
#if NORMALS
  vec3 east = vec3(-outwards.y, outwards.x, 0.0) / max(length(outwards.xy), 1e-6);
  vec2 lean = read_map(normals, normals_size, uv, footprint_of(outwards)).xy * 2.0 - 256.0 / 255.0;
  slope -= lean.x * east + lean.y * cross(outwards, east);
#endif
#if CRATERS
  vec4 rough = craters(max(footprint_of(point), 1e-9));
  slope += rough.xyz;
  ground *= 1.0 + 0.16 * rough.w;
#endif
  vec3 tilted = normalize(up - slope + up * dot(up, slope));

#if STILL
  float sunny = 0.25 * (sunlit(vec2(0.9, 0.3)) + sunlit(vec2(-0.3, 0.9)) + sunlit(vec2(-0.9, -0.3)) + sunlit(vec2(0.3, -0.9)));
#else
  float sunny = sunlit(vec2(0.0));
#endif
  float level_cosine = dot(up, to_sun);
  float sun_cosine = mix(level_cosine, dot(tilted, to_sun), clamp(level_cosine * 8.0, 0.0, 1.0));
  float facing = max(dot(up, normalize(to_eye)), 0.0);
  vec3 light = ambient + sunlight * eclipse_light(point, to_sun) * (sunny * dust(sun_cosine, facing));
#if PLANETSHINE
  light += planetshine * dust(dot(tilted, to_planet), facing);
#endif
  vec3 shown = tone_mapped(linear(ground) * light);
#if STILL
  shown += dither();
#endif
  gl_FragDepth = dot(depth_from_body, vec4(point, 1.0));
  fragment = vec4(shown, 1.0) * cover;
}
#endif
