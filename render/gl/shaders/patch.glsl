// The vertex half of the passes that fill a square round a point of the picture.
#ifdef VERTEX
layout(location = 0) in vec2 at;

void main() { gl_Position = clip_position(at); }
#else
uniform vec2 centre, flattening;

vec2 from_centre() { return gl_FragCoord.xy / pixel_ratio - centre; }

// Undoes picture::Glow's flattening.
vec2 rounded(vec2 away) { return away + flattening * dot(away, flattening); }
#endif
