#ifdef VERTEX
layout(location = 0) in vec2 at;
layout(location = 1) in vec4 away_and_radii;
layout(location = 2) in vec4 fill;
layout(location = 3) in vec4 outline;
noperspective out vec4 shape;  // real pixels
flat out vec4 inner;
flat out vec4 outer;

void main() {
  shape = away_and_radii;
  inner = vec4(fill.rgb, 1.0) * fill.a;
  outer = vec4(outline.rgb, 1.0) * outline.a;
  gl_Position = clip_position(at);
}
#else
noperspective in vec4 shape;
flat in vec4 inner;
flat in vec4 outer;

void main() {
  // A dot smaller than a pixel fades instead.
  vec2 covered = clamp(shape.zw - length(shape.xy) + 0.5, 0.0, 1.0) * min(2.0 * shape.zw, 1.0);
  fragment = inner * covered.x + outer * (covered.y - covered.x);
}
#endif
