#ifdef VERTEX
layout(location = 0) in vec2 at;
layout(location = 1) in vec2 across_and_reach;
layout(location = 2) in vec4 colour;
noperspective out vec2 edge;
noperspective out vec4 ink;

void main() {
  edge = across_and_reach;
  ink = vec4(colour.rgb, 1.0) * colour.a;
  gl_Position = clip_position(at);
}
#else
noperspective in vec2 edge;
noperspective in vec4 ink;

void main() { fragment = ink * clamp((edge.y - abs(edge.x)) / 1.2, 0.0, 1.0); }
#endif
