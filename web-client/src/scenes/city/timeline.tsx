import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { session } from "../../page";
import { useTicks } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { CommandButton } from "../../ui/widgets";
import type { Replay } from "./status";

function presentTick({ ticks, tick, atUnixS, rate, paused, loop }: Replay): number {
  const run = paused ? tick : tick + (session.serverUnixS() - atUnixS) * rate;
  return Math.floor(loop ? run - Math.floor(run / ticks) * ticks : Math.max(0, Math.min(run, ticks - 1)));
}

export function Timeline({ replay }: { replay: Replay }): JSX.Element {
  const { ticks, rate, paused, owners } = replay;
  useTicks(paused ? undefined : 100);
  // The thumb stays with the finger until the server has caught up.
  const [scrubbed, setScrubbed] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setScrubbed(undefined), replay.paused && replay.tick !== scrubbed ? 1000 : 0);
    return () => clearTimeout(timer);
  }, [replay]);
  const tick = scrubbed ?? presentTick(replay);
  return (
    <div class="bar city-timeline">
      <CommandButton command="pause" value={!paused} look="icon" icon={paused ? icons.play : icons.pause} label={paused ? "Play" : "Pause"} />
      <input
        type="range"
        aria-label="History"
        aria-valuetext={`Tick ${tick} of ${ticks - 1}`}
        min={0}
        max={ticks - 1}
        value={tick}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          setScrubbed(valueAsNumber);
          session.command("tick", valueAsNumber);
        }}
      />
      <CommandButton command="rate" value={rate / 2} look="icon" icon={icons.slower} label="Play slower" />
      <CommandButton command="rate" value={Math.max(-1e6, Math.min(rate * 2, 1e6))} look="icon" icon={icons.faster} label="Play faster" />
      {owners !== undefined && <CommandButton command="owners" value={!owners} look="icon" icon={icons.people} aria-pressed={owners} />}
    </div>
  );
}
