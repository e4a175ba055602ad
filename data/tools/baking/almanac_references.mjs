// Prints Astronomy Engine's almanac as JSON, for references.py. Its one argument is the engine's file.
import { createRequire } from "node:module";
import process from "node:process";

const engine = createRequire(import.meta.url)(process.argv[2]);

/** @param {{date: Date} | undefined} time */
const iso = (time) => time?.date.toISOString() ?? "";
/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
/** @param {string} name */
const capitalised = (name) => name.charAt(0).toUpperCase() + name.slice(1);

/** @param {number} index */
function riseOrSet(index) {
  const [body, event] = [index % 4 < 2 ? "sun" : "moon", index % 2 ? "set" : "rise"];
  const [lat, lng] = [((index * 37) % 129) - 64, ((index * 101) % 360) - 180];
  const observer = new engine.Observer(lat, lng, 0);
  const time = engine.SearchRiseSet(capitalised(body), observer, event === "rise" ? 1 : -1, index * 151.3 - 9000, 30);
  return { body, lat, lng, utc: iso(time), event };
}

/** @param {number} index */
function phase(index) {
  const { quarter, time } = engine.SearchMoonQuarter(index * 301.7 - 18000);
  return { utc: iso(time), phase: ["new-moon", "first-quarter", "full-moon", "last-quarter"][quarter] };
}

/** @param {number} index */
function seasons(index) {
  const year = engine.Seasons(1982 + 4 * index);
  return ["mar_equinox", "jun_solstice", "sep_equinox", "dec_solstice"].map((key) => ({
    utc: iso(year[key]),
    event: key.slice(4),
  }));
}

/** In years for which its Delta T is the measured one. @param {number[]} row */
function localEclipse([lat, lng, days]) {
  const found = engine.SearchLocalSolarEclipse(days, new engine.Observer(lat, lng, 0));
  const [c1, c2, greatest, c3, c4] = ["partial_begin", "total_begin", "peak", "total_end", "partial_end"].map((key) =>
    iso(found[key]?.time),
  );
  return { lat, lng, type: found.kind, c1, c2, greatest, c3, c4, sun_altitude_deg: found.peak.altitude.toFixed(1) };
}

/** @param {string} body @param {number} count */
function transits(body, count) {
  let days = -17000;
  return upTo(count).map(() => {
    const { start, peak, finish } = engine.SearchTransit(capitalised(body), days);
    days = finish.ut + 10;
    const [first, last] = [start, finish].map((time) => iso(time).slice(11, 19));
    return { body, greatest_utc: iso(peak), first_contact_ut: first, last_contact_ut: last };
  });
}

/** @param {number} index */
function apparent(index) {
  const body = ["sun", "moon", "mercury", "venus", "mars", "jupiter", "saturn"][index % 7] ?? "";
  const [lat, lng] = [((index * 53) % 170) - 85, ((index * 67) % 360) - 180];
  // From 1962 to 1971, when its clock and the Earth's turning are one.
  const time = engine.MakeTime(index * 31.37 - 13800);
  const observer = new engine.Observer(lat, lng, 10);
  const fixed = engine.Equator(capitalised(body), time, observer, false, false);
  const ofDate = engine.Equator(capitalised(body), time, observer, true, true);
  const { azimuth, altitude } = engine.Horizon(time, observer, ofDate.ra, ofDate.dec, "jplhor");
  const [ra, dec, az, alt] = [15 * fixed.ra, fixed.dec, azimuth, altitude].map((deg) => deg.toFixed(5));
  return { body, lat, lng, utc: iso(time), ra_deg: ra, dec_deg: dec, azimuth_deg: az, altitude_deg: alt };
}

/** @param {number} index */
function magnitude(index) {
  const body = ["moon", "mercury", "venus", "mars", "jupiter", "saturn", "uranus"][index % 7] ?? "";
  const { time, mag, phase_angle: phaseAngle } = engine.Illumination(capitalised(body), index * 97.3);
  return { body, utc: iso(time), magnitude: mag.toFixed(2), phase_angle_deg: phaseAngle.toFixed(2) };
}

process.stdout.write(
  JSON.stringify({
    "rise_set.csv": upTo(120).map(riseOrSet),
    "moon_phases.csv": upTo(80).map(phase),
    "seasons.csv": upTo(10).flatMap(seasons),
    "local_eclipses.csv": [
      [48.14, 11.58, -150],
      [51.5, -0.13, -150],
      [40.42, -3.7, 2090],
      [-15.42, 28.28, 530],
      [36.9, 30.7, 2270],
    ].map(localEclipse),
    "transits.csv": [...transits("mercury", 10), ...transits("venus", 2)],
    "apparent.csv": upTo(110)
      .map(apparent)
      .filter((row) => Number(row.altitude_deg) > 0 && Number(row.altitude_deg) < 70),
    "magnitudes.csv": upTo(70)
      .map(magnitude)
      .filter((row) => Number(row.phase_angle_deg) < 140),
  }),
);
