import type { SceneStatus } from "../../stream/messages";

export interface Member {
  id: string;
  name: string;
  /** By the column's id. */
  figures: Record<string, { value: number; words: string } | undefined>;
}

export interface LineupStatus extends SceneStatus {
  members: Member[];
  columns: { id: string; label: string }[];
  /** A column's id, after "-" for the greatest first; empty for the order given. */
  sort: string;
  zoomed: boolean;
}

export interface Props {
  status: LineupStatus;
}
