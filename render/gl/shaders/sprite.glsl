#ifdef VERTEX
layout(location = 0) in vec2 at;
layout(location = 1) in float sigma;
layout(location = 2) in float halo;
layout(location = 3) in vec3 peak;
flat out vec4 shape;  // the centre, the core's sharpness and 1 / the reach, in real pixels
flat out vec4 light;

void main() {
  // A core narrower than this would twinkle as it crosses pixels, so it is widened and keeps its light.
  float wanted_px = sigma * pixel_ratio.y;
  float sigma_px = max(wanted_px, 0.6);
  float reach_px = sigma_px * (halo > 0.0 ? 9.0 : 2.5);
  shape = vec4(at * pixel_ratio, -0.7213 / (sigma_px * sigma_px), 1.0 / reach_px);
  light = vec4(peak * (wanted_px * wanted_px) / (sigma_px * sigma_px), halo);
  gl_PointSize = 2.0 * reach_px;
  // GL drops a point whose middle is outside, so one that reaches in is drawn from the edge.
  vec2 inside = clamp(at, vec2(0.01), viewport - 0.01);
  gl_Position = clip_position(distance(inside, at) * pixel_ratio.y < reach_px ? inside : at);
}
#else
flat in vec4 shape;
flat in vec4 light;

void main() {
  vec2 away = gl_FragCoord.xy - shape.xy;
  float squared = dot(away, away);
  float window = max(1.0 - sqrt(squared) * shape.w, 0.0);
  window *= window;
  fragment = vec4(light.rgb * (exp2(squared * shape.z) + light.a * window * window), 0.0);
}
#endif
