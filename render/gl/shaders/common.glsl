// Comes before every shader.
uniform vec2 viewport;     // CSS pixels
uniform vec2 pixel_ratio;  // real pixels to one of those

const float pi = 3.14159265;

vec4 clip_position(vec2 css) { return vec4(css / viewport * 2.0 - 1.0, 0.0, 1.0); }

// The display is taken to have a gamma of 2, so that a product and a root replace two powers.
vec3 linear(vec3 shown) { return shown * shown; }

// Linear in the shadows, with a shoulder that reaches white at 2.
vec3 tone_mapped(vec3 light) {
  light = min(light, 2.0);
  return sqrt(light) * (1.0 + light * (-0.008 + light * (-0.178 + light * 0.0545)));
}

// Within 2e-6 radians (Hastings 1955), in a third of the built-in function's time.
float quick_atan(float y, float x) {
  vec2 size = abs(vec2(x, y));
  float t = min(size.x, size.y) / max(max(size.x, size.y), 1e-30);
  float s = t * t;
  float angle = t * (0.99997726 + s * (-0.33262347 + s * (0.19354346 +
                s * (-0.11643287 + s * (0.05265332 - s * 0.01172120)))));
  angle = size.y > size.x ? pi / 2.0 - angle : angle;
  angle = x < 0.0 ? pi - angle : angle;
  return y < 0.0 ? -angle : angle;
}

vec2 equirectangular(vec3 direction) {
  return 0.5 + vec2(quick_atan(direction.y, direction.x) * (0.5 / pi),
                    quick_atan(direction.z, length(direction.xy)) * (-1.0 / pi));
}

#ifdef FRAGMENT
out vec4 fragment;

// Half a step of the display either way, against banding. Interleaved gradient noise (Jimenez 2014).
float dither() {
  return (fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5) / 255.0;
}
#endif
