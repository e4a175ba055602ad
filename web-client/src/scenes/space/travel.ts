import { session } from "../../page";
import type { SpaceStatus, Target } from "./status";

/** Whether going there would take a viewer off the ground that they stand on. */
export function leavesGround({ id, kind }: Pick<Target, "id"> & Partial<Target>, { ground }: SpaceStatus): boolean {
  if (ground === undefined) return false;
  return kind !== "place" || id.replace(/[/@][^/@]*$/, "") !== ground;
}

/** What a choice from a list does. Someone on the ground stays there, until they press Go. */
export function visit(target: Pick<Target, "id"> & Partial<Target>, status: SpaceStatus): void {
  if (!leavesGround(target, status)) session.command("go", target.id);
  else if (target.id === status.ground) session.command("target", target.id);
  else session.command("lookAt", target.id);
}
