uniform sampler2D ring_profile;
uniform vec3 ring_span;  // the inner radius, 1 / the width, and the profile's texels

// Colour, and optical depth face on, averaged over the radii that this pixel spans.
vec4 ring_at(float radius) {
  float u = (radius - ring_span.x) * ring_span.y;
  float spread = length(vec2(dFdx(u), dFdy(u)));
  vec4 texel = textureLod(ring_profile, vec2(clamp(u, 0.002, 0.998), 0.5), log2(max(spread * ring_span.z, 1.0)));
  float inside = clamp(min(u, 1.0 - u) / max(spread, 1e-6) + 0.5, 0.0, 1.0);
  return vec4(linear(texel.rgb), -log(1.0 - 0.96 * texel.a * inside));
}
