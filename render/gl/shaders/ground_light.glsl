// How ground takes the light, on a smooth globe and on terrain alike.
const vec3 cloud_colour = vec3(0.98);

// The lunar-Lambert law (McEwen 1991).
float lunar_lambert(float lit, float eye_cosine, float lunar_share) {
  return lit * (1.0 - lunar_share + 1.7 * lunar_share / (lit + eye_cosine + 0.12));
}

// A sea with a mean square slope of 0.03 (Cox and Munk 1954), and Schlick's (1994) Fresnel term.
float glint(vec3 up, vec3 to_light, vec3 to_eye, float eye_cosine) {
  vec3 halfway = to_light + to_eye;
  float span = dot(halfway, halfway);
  float rise = dot(halfway, up);
  float spread = span / (span + (span - rise * rise) * (1.0 / 0.06));
  float grazing = 1.0 - 0.5 * sqrt(span);
  float fresnel = 0.02 + 0.98 * grazing * grazing * grazing * grazing * grazing;
  float shine = fresnel * spread * spread * spread;
  return shine / (0.085 * (eye_cosine + 0.25) + 0.6 * shine);
}

vec3 town_light(float city, float cloud) {
  const vec3 sodium_light = vec3(1.0, 0.62, 0.26);
  return sodium_light * (city * (0.25 + 1.6 * city) * (1.0 - 0.8 * cloud));
}

// Tends to 1 / cosine when the Sun is high, and to the horizon's air mass as it sets.
float sun_air_mass(float cosine, float at_horizon) { return 2.0 / (cosine + sqrt(cosine * cosine + at_horizon)); }

// How much of the sky's light at noon there is.
float sky_share(float sun_cosine) {
  float share = clamp((sun_cosine + 0.05) * (1.0 / 1.05), 0.0, 1.0);
  return share / (share + 0.3);
}
