// Reads a picture::HazeTable.
uniform sampler2D haze_table;
uniform vec2 haze_inset;  // half a texel

vec4 haze_texel(vec3 cone, float row) {
  float column = sqrt(max(0.5 - 0.5 * cone.x * inversesqrt(max(dot(cone.xy, cone.xy), 1e-30)), 0.0));
  return texture(haze_table, mix(haze_inset, 1.0 - haze_inset, vec2(column, row)));
}

vec3 haze_light(vec4 texel) {
  vec3 squeezed = linear(texel.rgb);
  return squeezed / (1.004 - squeezed);
}
