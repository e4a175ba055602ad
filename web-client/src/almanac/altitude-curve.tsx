import type { JSX } from "preact";

import type { Time } from "./answers";
import { clockWords } from "./times";

export interface CurvePoint extends Time {
  altitudeDeg: number;
  sunDeg: number;
}

const [left, width, horizon] = [24, 288, 96];
/** By how far the Sun is down: day, the three twilights, and night. */
const skyColours = ["#35527f", "#283c61", "#1c2946", "#131b30", "#080b14"];

/** A target's altitude through 24 hours, against the light of the sky. */
export function AltitudeCurve({ name, points, now }: { name: string; points: CurvePoint[]; now: Time }): JSX.Element {
  const step = width / (points.length - 1);
  const x = (index: number): number => left + index * step;
  const y = (altitudeDeg: number): number => horizon - altitudeDeg;
  const times = points.map(({ utc }) => Date.parse(utc));
  const nowX = left + (width * (Date.parse(now.utc) - Math.min(...times))) / (Math.max(...times) - Math.min(...times));
  const highestDeg = Math.round(Math.max(...points.map(({ altitudeDeg }) => altitudeDeg)));
  const skyAt = (sunDeg: number): string | undefined => skyColours[[-0.8, -6, -12, -18].filter((deg) => sunDeg < deg).length];
  return (
    <svg class="altitude-curve" viewBox="0 0 328 122" role="img" aria-label={`${name} through 24 hours: at its highest, ${highestDeg}°`}>
      {points.slice(0, -1).map(({ sunDeg }, index) => (
        <rect key={index} x={x(index)} y={y(90)} width={step + 0.5} height={90} fill={skyAt(sunDeg)} />
      ))}
      {[0, 30, 60, 90].map((deg) => (
        <g key={deg}>
          <path class="rule" d={`M${left} ${y(deg)}h${width}`} />
          <text x={left - 3} y={y(deg) + 4} text-anchor="end">{`${deg}°`}</text>
        </g>
      ))}
      {points.map(
        (point, index) =>
          index % 16 === 0 && (
            <text key={index} x={x(index)} y={horizon + 20} text-anchor="middle">
              {clockWords(point)}
            </text>
          ),
      )}
      <svg width="328" height={horizon + 1}>
        <polyline points={points.map(({ altitudeDeg }, index) => `${x(index)},${y(altitudeDeg)}`).join(" ")} />
      </svg>
      {nowX >= left && nowX <= left + width && <path class="now" d={`M${nowX} ${y(90)}V${horizon + 5}`} />}
    </svg>
  );
}
