import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../page";
import { Confirmation } from "../ui/confirmation";
import { icons } from "../ui/icons";
import { Button } from "../ui/widgets";
import type { Pupil, Roster } from "./messages";

type Row = Pupil & { away?: boolean };

export const takeBack = (): void => session.send({ type: "control" });

function notesOn({ away, handRaised, exploring, control, visible, slow }: Row): string {
  const notes = [
    control && "steering",
    handRaised && "hand up",
    exploring && "exploring",
    !visible && "looking away",
    slow && "slow link",
  ];
  return away ? "not connected" : notes.filter(Boolean).join(" · ") || "following";
}

interface LineProps {
  pupil: Row;
  removing: boolean;
  onRemove: () => void;
}

function PupilLine({ pupil, removing, onRemove }: LineProps): JSX.Element {
  const { id, name, away, handRaised, control } = pupil;
  const noticed = !away && (handRaised || control);
  return (
    <div class="line">
      <span class={`two-lines ${noticed ? "noticed" : ""} ${away ? "away" : ""}`}>
        <bdi>{name}</bdi>
        <small>{notesOn(pupil)}</small>
      </span>
      {!away && (
        <Button
          look={noticed ? "primary" : "plain"}
          label={control ? "Take back" : "Give control"}
          aria-label={control ? `Take back from ${name}` : `Give control to ${name}`}
          onClick={control ? takeBack : () => session.send({ type: "control", to: id })}
        />
      )}
      <Button look="icon" icon={icons.trash} label={`Remove ${name}`} aria-expanded={removing} onClick={onRemove} />
    </div>
  );
}

/** Raised hands come first, and those who have left last. */
export function RosterList({ pupils, away }: Pick<Roster, "pupils" | "away">): JSX.Element {
  // While a removal waits to be confirmed the rows keep their places, so that none can slip from under the finger.
  const [removing, setRemoving] = useState<{ id: Pupil["id"]; rows: Row[] }>();
  const urgency = ({ handRaised, control }: Pupil): number => Number(handRaised || control);
  const latest: Row[] = [
    ...[...pupils].sort((a, b) => urgency(b) - urgency(a)),
    ...away.map((pupil) => ({ ...pupil, away: true })),
  ];
  const byId = new Map<Pupil["id"], Row>(removing?.rows.map((pupil) => [pupil.id, { ...pupil, away: true }]));
  for (const pupil of latest) byId.set(pupil.id, pupil);
  const rows = [...byId.values()];
  const remove = (): void => {
    session.send({ type: "remove", id: removing?.id });
    setRemoving(undefined);
  };
  return (
    <ul class="roster">
      {rows.map((pupil) => {
        const chosen = pupil.id === removing?.id;
        return (
          <li key={pupil.id}>
            <PupilLine
              pupil={pupil}
              removing={chosen}
              onRemove={() => setRemoving(chosen ? undefined : { id: pupil.id, rows })}
            />
            {chosen && <Confirmation question="Out of this class?" action="Remove" onConfirm={remove} />}
          </li>
        );
      })}
    </ul>
  );
}
