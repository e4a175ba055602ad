#ifdef VERTEX
layout(location = 0) in vec2 at;
layout(location = 1) in vec2 corner;
layout(location = 2) in vec4 colour;
noperspective out vec2 uv;
flat out vec4 ink;

void main() {
  uv = corner;
  ink = colour;
  gl_Position = clip_position(at);
}
#else
uniform sampler2D atlas;
noperspective in vec2 uv;
flat in vec4 ink;

void main() {
  vec2 letters_and_rim = texture(atlas, uv).rg;
#if PAPER
  float rim = 0.9 * letters_and_rim.y * (1.0 - letters_and_rim.x);
  fragment = vec4(ink.rgb * letters_and_rim.x + rim, letters_and_rim.x + rim) * ink.a;
#else
  // Light letters on a dark ground look thin unless their edges are lifted.
  float letters = letters_and_rim.x * (1.4 - 0.4 * letters_and_rim.x);
  fragment = vec4(ink.rgb * letters, mix(0.72 * letters_and_rim.y, 1.0, letters)) * ink.a;
#endif
}
#endif
