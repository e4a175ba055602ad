// Reads a body's maps: one bilinear sample in motion, and the costly filters in a still.

// The pixel's size on the unit sphere, between its short side and its long one.
float footprint_of(vec3 point) {
  float across = dot(dFdx(point), dFdx(point));
  float down = dot(dFdy(point), dFdy(point));
  return sqrt(sqrt(0.5 * (across + down) * sqrt(across * down)));
}

vec4 read_map(sampler2D map, vec2 size, vec2 uv, float footprint) {
#if STILL
  // The level comes from the sphere, since uv jumps at the date line.
  float level = log2(max(footprint * size.x / (2.0 * pi), 1e-6)) - 0.4;
#endif
#if SMOOTH
  // A cubic B-spline in four bilinear samples (Sigg and Hadwiger 2005), so that big texels show no corners.
  vec2 texel = uv * size - 0.5;
  vec2 f = fract(texel);
  vec2 g = 1.0 - f;
  vec2 second = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f);
  vec2 low_weight = g * g * g / 6.0 + second;
  vec2 low = (texel - f - 0.5 + second / low_weight) / size;
  vec2 high = (texel - f + 1.5 + f * f * f / 6.0 / (1.0 - low_weight)) / size;
  float spline = clamp(-level, 0.0, 1.0);
  low = mix(uv, low, spline);
  high = mix(uv, high, spline);
  return mix(mix(textureLod(map, high, level), textureLod(map, vec2(low.x, high.y), level), low_weight.x),
             mix(textureLod(map, vec2(high.x, low.y), level), textureLod(map, low, level), low_weight.x),
             low_weight.y);
#elif STILL
  return textureLod(map, uv, level);
#else
  return texture(map, uv);
#endif
}
