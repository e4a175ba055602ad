// The share of sunlight that the picture::Shadows leave at a point.
uniform vec4 shadows[SHADOWS > 0 ? 2 * SHADOWS : 1];

vec3 eclipse_light(vec3 point, vec3 to_sun) {
  vec3 light = vec3(1.0);
#if SHADOWS
  for (int i = 0; i < SHADOWS; ++i) {
    float apart = length(cross(point - shadows[2 * i].xyz, to_sun));
    float radius = shadows[2 * i].w;
    float sun = shadows[2 * i + 1].x - shadows[2 * i + 1].y * dot(point, to_sun);
    // From the inner contact of the two discs to the outer one, within 5% of their true overlap.
    float parted = clamp((apart - abs(radius - sun)) / (2.0 * min(radius, sun)), 0.0, 1.0);
    float hidden = min(radius * radius / (sun * sun), 1.0) * (1.0 - mix(parted, smoothstep(0.0, 1.0, parted), 0.55));
    // Light bent by the air is reddest and faintest in the middle of the umbra.
    float edge = min(apart / max(radius - sun, 1e-6), 1.0);
    vec3 bent = mix(vec3(0.10, 0.016, 0.005), vec3(0.30, 0.115, 0.05), edge * edge * edge);
    light *= 1.0 - hidden + hidden * bent * shadows[2 * i + 1].z;
  }
#endif
  return light;
}
