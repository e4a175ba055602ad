import { session } from "../../page";
import type { SceneStatus } from "../../stream/messages";

export interface StoredFile {
  hash: string;
  name: string;
  /** Whether the server was started with it. */
  own?: boolean;
}

export type KnownFile = StoredFile & { kind: "city" | "navigator" };

/** It was at `tick` when the server's time was `atUnixS`. */
export interface Replay {
  ticks: number;
  tick: number;
  atUnixS: number;
  /** Ticks a second. */
  rate: number;
  paused: boolean;
  loop: boolean;
  /** Whether buildings have their owners' colours. Absent when the city names no owners. */
  owners?: boolean;
}

export interface CityStatus extends SceneStatus {
  city?: StoredFile;
  navigator?: StoredFile;
  /** The hashes that the link names and the server lacks. */
  missing: string[];
  selection?: { id: string; name: string; inCity: boolean; node?: number };
  cycle?: string;
  replay?: Replay;
}

export interface Props {
  status: CityStatus;
}

/** Names the view's files to a route. */
export function filesQuery({ city, navigator }: CityStatus): Record<string, string> {
  return { ...(city && { city: city.hash }), ...(navigator && { nav: navigator.hash }) };
}

export const openFilesOf = (status: CityStatus): KnownFile[] =>
  (["city", "navigator"] as const).flatMap((kind) => (status[kind] ? [{ ...status[kind], kind }] : []));

export const goTo = (id: string): void => session.command("go", id);

export const counted = (count: number, thing: string, things = `${thing}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? thing : things}`;
