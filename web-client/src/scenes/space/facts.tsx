import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { type Answer, useAnswer, useTicks } from "../../ui/hooks";
import { CommandButton, type Fact, Facts, Problem } from "../../ui/widgets";
import type { Props, SpaceStatus, Target } from "./status";
import { presentT } from "./time/shown";

interface About extends Target {
  about?: string;
  facts: Fact[];
}

const refreshMs = 5000;

/** Distances change with the date, so they are asked for again while the clock runs. */
export function useFacts(id: string | undefined, status: SpaceStatus): Answer<About> {
  const ticks = useTicks(status.clock.paused ? undefined : refreshMs);
  const t = useMemo(() => presentT(status).toFixed(6), [id, status.clock, ticks]);
  return useAnswer<About>("api/facts", id !== undefined && { id, t }, id);
}

export function TargetFacts({ status }: Props): JSX.Element {
  const { body, error } = useFacts(status.target.id, status);
  return (
    <>
      <div class="prose" tabIndex={0} role="group" aria-label="Facts">
        <Problem text={error} />
        {body?.about && <p>{body.about}</p>}
        {body && <Facts facts={body.facts} />}
      </div>
      <div class="choice">
        <CommandButton command="face" look="filled" label="Face it" />
        <CommandButton command="track" look="filled" label="Keep facing" aria-pressed={status.tracking} />
        <CommandButton command="follow" look="filled" label="Follow" aria-pressed={status.following} />
      </div>
    </>
  );
}
