// Prints Astronomy Engine's axes and eclipses as JSON, for references.py. Its one argument is the engine's file.
import { createRequire } from "node:module";
import process from "node:process";

/** @typedef {{ut: number, tt: number}} Time */
/** @typedef {{peak: Time, kind: string, distance: number, latitude?: number, longitude?: number}} Eclipse */

const engine = createRequire(import.meta.url)(process.argv[2]);
const bodies = "Sun Mercury Venus Earth Moon Mars Jupiter Saturn Uranus Neptune Pluto".split(" ");
const firstDay = -18262;
const lastDay = 18628;

/** @param {number} days From J2000. */
const iso = (days) => new Date(Date.UTC(2000, 0, 1, 12) + days * 864e5).toISOString();

/** @param {string} body */
function axes(body) {
  return Array.from({ length: 30 }, (_, index) => {
    const time = engine.MakeTime(firstDay + 1229.37 * index);
    const axis = engine.RotationAxis(body, time);
    return {
      body: body.toLowerCase(),
      jd: (2451545 + time.ut).toFixed(6),
      jd_tdb: (2451545 + time.tt).toFixed(8),
      pole_ra: (15 * axis.ra).toFixed(6),
      pole_dec: axis.dec.toFixed(6),
      meridian: (axis.spin % 360).toFixed(6),
    };
  });
}

/**
 * @param {(days: number) => Eclipse} search
 * @param {(after: Time) => Eclipse} next
 */
function eclipses(search, next) {
  const found = [];
  for (let each = search(firstDay); each.peak.ut < lastDay; each = next(each.peak)) found.push(each);
  return found;
}

/** @param {Eclipse} eclipse */
const times = ({ peak }) => ({ tt: iso(peak.tt), utc: iso(peak.ut) });

process.stdout.write(
  JSON.stringify({
    "axes.csv": bodies.flatMap(axes),
    "solar_eclipses.csv": eclipses(engine.SearchGlobalSolarEclipse, engine.NextGlobalSolarEclipse).map(
      (eclipse) => ({
        ...times(eclipse),
        gamma: (eclipse.distance / 6378.137).toFixed(5),
        lat: eclipse.latitude?.toFixed(3) ?? "",
        lng: eclipse.longitude?.toFixed(3) ?? "",
      }),
    ),
    "lunar_eclipses.csv": eclipses(engine.SearchLunarEclipse, engine.NextLunarEclipse).map(times),
  }),
);
