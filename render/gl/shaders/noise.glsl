// Numbers that look random, from arithmetic alone, so that every device gives the same picture.

// Three of 10 bits each, from 0 to 1. The mixing is xxHash's.
vec3 random_at(ivec3 cell) {
  uint bits = uint(cell.x) * 2654435761u + uint(cell.y) * 2246822519u + uint(cell.z) * 3266489917u;
  bits = (bits ^ (bits >> 15)) * 2246822519u;
  bits ^= bits >> 13;
  return vec3(ivec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u)) / 1023.0;
}

vec3 smooth_noise(vec3 point) {
  ivec3 cell = ivec3(floor(point));
  vec3 f = smoothstep(0.0, 1.0, fract(point));
  vec3 faces[2];
  for (int z = 0; z < 2; ++z) {
    faces[z] = mix(mix(random_at(cell + ivec3(0, 0, z)), random_at(cell + ivec3(1, 0, z)), f.x),
                   mix(random_at(cell + ivec3(0, 1, z)), random_at(cell + ivec3(1, 1, z)), f.x), f.y);
  }
  return mix(faces[0], faces[1], f.z) - 0.5;
}
