// A ray of the cone frame against the unit sphere: see picture::SphereView.
uniform float centre_distance;
uniform float limb_distance;
uniform float over_limb_distance;  // llvmpipe would divide again for every pixel
uniform mat3 body_from_axis;

struct Hit {
  vec3 point;    // on the body's axes
  vec3 aside;    // from the line between the camera and the centre; exact however near the ground is
  vec3 to_eye;
  float facing;  // the cosine between the ground's normal and to_eye
};

// The share of this pixel that the disc covers.
float coverage(vec3 cone) {
  float inside = cone.z - length(cone.xy);
  return clamp(0.5 + inside / max(length(vec2(dFdx(inside), dFdy(inside))), 1e-20), 0.0, 1.0);
}

// Arranged so that nothing cancels, from a metre up to light years away. A miss gives the limb.
Hit hit_sphere(vec3 cone) {
  float root = sqrt(max(cone.z * cone.z - dot(cone.xy, cone.xy), 0.0));
  float share = 1.0 / max(centre_distance * cone.z + root, 1e-20);
  vec3 along = vec3(cone.xy * over_limb_distance, cone.z);
  float unit = inversesqrt(dot(along, along));
  vec3 aside = body_from_axis * vec3(cone.xy * (limb_distance * share), 0.0);
  vec3 point = aside - body_from_axis[2] * ((cone.z + centre_distance * root) * share);
  return Hit(point, aside, body_from_axis * along * -unit, root * unit);
}
