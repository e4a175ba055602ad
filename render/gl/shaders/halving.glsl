// Lays a picture of twice the size over this one: one bilinear sample is the mean of four pixels.
uniform sampler2D doubled;
uniform vec3 frame;  // one over its width and its height in this picture's pixels, and its first row here
#ifdef VERTEX
layout(location = 0) in vec2 at;
void main() { gl_Position = vec4(at, 0.0, 1.0); }
#else
void main() { fragment = texture(doubled, (gl_FragCoord.xy - vec2(0.0, frame.z)) * frame.xy); }
#endif
