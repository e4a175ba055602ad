// The vertex half of the passes of a picture::MappedGlobe.
#ifdef VERTEX
layout(location = 0) in vec2 at;
layout(location = 1) in vec4 corner;
noperspective out vec4 place;

void main() {
  place = corner;
  gl_Position = clip_position(at);
}
#else
noperspective in vec4 place;
uniform vec3 to_sun, air;
uniform float night;

// How much sunlight the air catches: it reaches a little way into the night.
float air_light(float sun_cosine) { return mix(1.0, smoothstep(-0.22, 0.45, sun_cosine), night); }
#endif
