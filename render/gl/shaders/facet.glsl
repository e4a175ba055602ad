// A picture::FacetVertex. BATCH is a BlockMesh::Batch.
#define SLABS 0
#define SHADOWS 1
#define TOWERS 3
#define ARCS 4

#ifdef VERTEX
layout(location = 0) in vec3 at;
layout(location = 1) in vec4 distances;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 fade_and_rim;
noperspective out vec4 inside;
flat out vec4 ink;
flat out vec2 finish;

void main() {
  inside = distances + 0.5;
  ink = colour;
  finish = fade_and_rim;
  gl_Position = vec4(clip_position(at.xy / pixel_ratio).xy, 2.0 * at.z - 1.0, 1.0);
}
#else
noperspective in vec4 inside;
flat in vec4 ink;
flat in vec2 finish;

void main() {
  // The share of the pixel between each pair of opposite edges.
  vec4 within = clamp(inside, 0.0, 1.0);
  vec2 between = max(within.xy + within.zw - 1.0, 0.0);
#if BATCH == ARCS
  float dash = finish.x > 0.0 ? clamp((0.3 - abs(fract(inside.x) - 0.5)) * finish.x + 0.5, 0.0, 1.0) : 1.0;
  fragment = vec4(ink.rgb, 1.0) * (ink.a * between.y * dash);
#else
  float cover = between.x * between.y;
  vec3 shown = ink.rgb;
#if BATCH != SLABS
  float to_foot = clamp(inside.z / (inside.x + inside.z), 0.0, 1.0);
#endif
#if BATCH == SHADOWS
  cover *= ink.a * to_foot;
#else
#if BATCH == TOWERS
  shown *= 1.0 - finish.x * to_foot * to_foot;
  cover *= ink.a;
#endif
  vec2 nearest = min(inside.xy, inside.zw);
  shown += finish.y * clamp(2.0 - min(nearest.x, nearest.y), 0.0, 1.0);
#endif
  fragment = vec4(shown, 1.0) * cover;
#endif
}
#endif
