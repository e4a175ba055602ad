// A picture::Speck: a tower seen as a strip, with its roof at one end.
#ifdef VERTEX
layout(location = 0) in vec3 at;
layout(location = 1) in vec4 axis_and_halves;
layout(location = 2) in vec4 roof_and_wall;
layout(location = 3) in vec2 roof_and_size;
flat out vec4 place;  // the middle and the axis
flat out vec3 reach;  // half the length, half the width, and the roof's length
flat out vec4 ink;

void main() {
  place = vec4(at.xy, axis_and_halves.xy);
  reach = vec3(axis_and_halves.zw, roof_and_size.x);
  ink = roof_and_wall;
  gl_PointSize = roof_and_size.y;
  gl_Position = clip_position(at.xy / pixel_ratio);
}
#else
flat in vec4 place;
flat in vec3 reach;
flat in vec4 ink;

void main() {
  vec2 away = gl_FragCoord.xy - place.xy;
  vec2 here = vec2(dot(away, place.zw), away.x * place.w - away.y * place.z);
  vec2 cover = max(min(here + 0.5, reach.xy) - max(here - 0.5, -reach.xy), 0.0);
  float roof = max(min(here.x + 0.5, reach.x) - max(here.x - 0.5, reach.x - reach.z), 0.0);
  fragment = vec4(ink.rgb * mix(roof, cover.x, ink.a), cover.x) * cover.y;
}
#endif
