import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { changeClock, type StepClock } from "./step-clock";

const endingWords: Record<StepClock["ending"], string> = { never: "Runs on", stop: "Stop after", loop: "Loop every" };

/** What a step's running clock does, so that the picture need not outrun its caption. */
export function EndingField({ index, clock }: { index: number; clock: StepClock }): JSX.Element {
  const name = `step ${index + 1}`;
  // What is half typed, such as "0.", stays in the field and out of the link.
  const [typed, setTyped] = useState<string>();
  return (
    <div class="line step-ending">
      <select
        aria-label={`Clock of ${name}`}
        value={clock.ending}
        onChange={({ currentTarget }) => changeClock(index, { ending: currentTarget.value })}
      >
        {Object.entries(endingWords).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
      {clock.ending !== "never" && (
        <>
          <input
            type="number"
            step="any"
            min={0.01}
            max={1e6}
            required
            aria-label={`Time that passes in ${name}`}
            value={typed ?? clock.amount ?? ""}
            onInput={({ currentTarget }) => {
              setTyped(currentTarget.value);
              if (currentTarget.validity.valid) changeClock(index, { amount: String(currentTarget.valueAsNumber) });
            }}
            onBlur={() => setTyped(undefined)}
          />
          <select
            aria-label={`Unit of time in ${name}`}
            value={clock.unit}
            onChange={({ currentTarget }) => changeClock(index, { unit: currentTarget.value })}
          >
            {["s", "min", "h", "d"].map((unit) => (
              <option key={unit}>{unit}</option>
            ))}
          </select>
        </>
      )}
    </div>
  );
}
