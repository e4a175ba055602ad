#ifdef VERTEX
layout(location = 0) in vec2 at;
layout(location = 1) in vec2 corner;
noperspective out vec2 in_grid;

void main() {
  in_grid = corner;
  gl_Position = clip_position(at);
}
#else
noperspective in vec2 in_grid;
uniform sampler2D grid;

void main() {
  vec3 light = texture(grid, in_grid).rgb;
#if STILL
  light = max(light + dither(), 0.0);
#endif
  fragment = vec4(light, 0.0);
}
#endif
