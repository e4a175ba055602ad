// Moves a frame to a later camera. mapping.ts describes the uniforms, and trace.ts does the same for one point.
precision highp float;
uniform sampler2D frame, backdrop;
uniform mat3 sky, rays, coneHere, coneThere, outline, surface, planeHere, planeThere, fromPlane;
uniform vec3 halo, bulge, facing;
uniform vec2 slide, pixel;
uniform float hole, milkyWay;
varying vec2 at;

vec2 flatten(vec3 point) { return point.xy / max(point.z, 1e-9); }
vec3 look(vec2 point) { return texture2D(frame, point).rgb; }

bool onPlane(vec3 point) {
  float radius = length(point.xy);
  return radius < point.z && radius >= hole * point.z;
}

// 0 where the frame showed something near in place of the sky, rising to 1 over a share of that thing's radius.
float clearness(vec3 point, float share) {
  vec3 cone = coneThere * point;
  vec3 flatPoint = planeThere * point;
  float beyond = (length(cone.xy) - halo.y * cone.z) / max(abs(cone.z), 1e-9);
  if (length(flatPoint.xy) >= hole * flatPoint.z)
    beyond = min(beyond, (length(flatPoint.xy) - flatPoint.z) / max(abs(flatPoint.z), 1e-9));
  return clamp(beyond / share, 0.0, 1.0);
}

// The light of the sky near a point, without its stars and lines.
vec3 glow(vec2 point) {
  point = clamp(point, vec2(6, 2) * pixel, 1.0 - vec2(6, 2) * pixel);
  if (clearness(vec3(point, 1), 1.0) == 0.0 && halo.y > 1.0) point = step(point, vec2(0.5)) * 0.9 + 0.05;
  vec2 aside = vec2(5, 1.5) * pixel;
  return min(look(point), min(look(point - aside), look(point + aside)));
}

vec3 milkyWayAt(vec3 ray) {
  vec2 angles = vec2(atan(ray.y, ray.x) / 2.0, -atan(ray.z, length(ray.xy)));
  return milkyWay * texture2D(backdrop, 0.5 + angles / 3.14159265).rgb;
}

// Past the frame's edge the ground is that of the edge, more blurred the further out, but not into the sky.
vec3 ground(vec2 point) {
  vec2 inside = clamp(point, 0.0, 1.0);
  if (inside == point) return look(point);
  vec2 along = 0.35 * (point - inside).yx * pixel / pixel.yx;
  if (clearness(vec3(inside - along, 1), 1.0) + clearness(vec3(inside + along, 1), 1.0) > 0.0) along *= 0.0;
  return (look(inside - along) + look(inside - along / 3.0) + look(inside + along / 3.0) + look(inside + along)) / 4.0;
}

void main() {
  vec3 point = vec3(at, 1);
  vec3 cone = coneHere * point;
  vec3 flatPoint = planeHere * point;
  float radius = length(cone.xy);
  vec3 colour;
  if (onPlane(flatPoint) && (flatPoint.x > 0.0 || radius >= cone.z)) {
    vec3 there = fromPlane * flatPoint;
    vec3 behind = coneThere * there;
    // What the planet hid of its rings is like their sides.
    bool wasHidden = hole > 0.0 && flatPoint.x < 0.0 && length(behind.xy) < 1.02 * behind.z;
    if (wasHidden) there = fromPlane * vec3(0, sign(flatPoint.y) * length(flatPoint.xy), flatPoint.z);
    colour = ground(flatten(there));
  } else if (radius < cone.z && halo.z > 0.0) {
    float parallel = sqrt(1.0 - cone.y * cone.y);
    float east = mod(cone.x / parallel + slide.y + 1.0, 2.0) - 1.0;
    colour = ground((surface * vec3(east * parallel * 0.996, cone.y, 1)).xy);
  } else if (radius < cone.z) {
    float rise = sqrt((cone.z - radius) * (cone.z + radius));
    float seen = smoothstep(0.1, 0.45, dot(facing, point) / rise + slide.x);
    colour = ground(flatten(surface * point + bulge * rise));
    if (seen < 1.0) colour = mix(ground(flatten(outline * point)), colour, seen);
  } else if (radius < halo.x * cone.z) {
    colour = ground(flatten(outline * point));
  } else {
    vec3 far = sky * point;
    vec2 there = flatten(far);
    vec2 held = flatten(outline * point);
    // The further the sky has slid past what is near, the more gently it gives way to the glow.
    float slid = length((there - held) / pixel);
    slid = min(min(slid, length((there - at) / pixel) + slid / 4.0), 200.0);
    vec2 inside = min(there, 1.0 - there) / pixel;
    float seen = clamp((min(inside.x, inside.y) + 3.0) / (3.0 + slid / 3.0), 0.0, 1.0) * clearness(far, 0.01 + slid / 500.0);
    colour = look(there);
    if (seen < 1.0) colour = mix(milkyWay > 0.0 ? milkyWayAt(rays * point) : glow(held), colour, seen);
  }
  gl_FragColor = vec4(colour, 1);
}
