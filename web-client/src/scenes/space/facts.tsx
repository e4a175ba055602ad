import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { type Answer, onDemand, useAnswer, useTicks } from "../../ui/hooks";
import { CommandButton, type Fact, Facts, Problem } from "../../ui/widgets";
import type { Props, SpaceStatus, Target } from "./status";
import { presentT } from "./time/shown";

interface About extends Target {
  about?: string;
  facts: Fact[];
}

const Observed = onDemand(async () => (await import("../../almanac/observed")).Observed);

const refreshMs = 5000;

/** Distances change with the date, so they are asked for again while the clock runs. */
export function useFactsTime(id: string | undefined, status: SpaceStatus): string {
  const ticks = useTicks(status.clock.paused ? undefined : refreshMs);
  return useMemo(() => presentT(status).toFixed(6), [id, status.clock, ticks]);
}

export function useFacts(id: string | undefined, status: SpaceStatus): Answer<About> {
  const t = useFactsTime(id, status);
  return useAnswer<About>("api/facts", id !== undefined && { id, t }, id);
}

export function TargetFacts({ status }: Props): JSX.Element {
  const { body, error } = useFacts(status.target.id, status);
  return (
    <>
      <div class="prose" tabIndex={0} role="group" aria-label="Facts">
        <Problem text={error} />
        {body?.about && <p>{body.about}</p>}
        {status.place && <Observed status={status} />}
        {body && <Facts facts={body.facts} />}
        {!status.place && <Observed status={status} />}
      </div>
      <div class="choice">
        <CommandButton command="face" look="filled" label="Face it" />
        <CommandButton command="track" look="filled" label="Keep facing" aria-pressed={status.tracking} />
        <CommandButton command="follow" look="filled" label="Follow" aria-pressed={status.following} />
      </div>
    </>
  );
}
