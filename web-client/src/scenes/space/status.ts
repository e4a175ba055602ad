import type { SceneStatus } from "../../stream/messages";
import type { Clock, Place } from "./time/clock";

export interface Named {
  id: string;
  name: string;
}

export interface Target extends Named {
  kind: string;
  /** What tells it from others of its name, such as a country. */
  detail?: string;
}

export interface SpaceStatus extends SceneStatus {
  target: Target;
  path: Named[];
  children: Named[];
  clock: Clock;
  dragMode: "auto" | "orbit" | "look";
  landed: boolean;
  canLand: boolean;
  belowHorizon: boolean;
  tracking: boolean;
  following: boolean;
  skyView: boolean;
  scale: number;
  bortle: number;
  /** Absent for perspective. */
  projection?: "perspective" | "stereographic" | "fisheye" | "panorama";
  chart?: true;
  /** Absent for the western one. */
  culture?: string;
  landscape?: string;
  /** The id of the body whose ground the camera is on. */
  ground?: string;
  place?: Place;
  /** Those that are on, as a link has them. */
  diagrams?: Partial<Record<"hold" | "trail" | "starTrails" | "sunPath" | "ruler", string>>;
  rulerEnds?: [Named, Named];
  views?: "beside" | "inset";
}

export interface Props {
  status: SpaceStatus;
}

/** Where on the Earth the view stands, if it does, as the almanac's `at`. */
export const groundAt = (status: SpaceStatus | undefined): string | undefined =>
  status?.place && `${status.place.latitudeDeg},${status.place.longitudeDeg}`;
