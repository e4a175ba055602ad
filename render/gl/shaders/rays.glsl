// The vertex half of every ray-cast pass: see Cover.
#ifdef VERTEX
layout(location = 0) in vec2 at;
layout(location = 1) in vec3 first;
layout(location = 2) in vec3 second;
noperspective out vec3 ray;
noperspective out vec3 second_ray;

void main() {
  ray = first;
  second_ray = second;
  gl_Position = clip_position(at);
}
#else
noperspective in vec3 ray;
noperspective in vec3 second_ray;
#endif
