import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { type Ending, endingOf, type Span, spanOf, spanUnits, usualSpan, withEnding } from "./step-clock";

interface EndingProps {
  link: string;
  /** Of the step. */
  name: string;
  onChange: (link: string) => void;
}

const endingWords: Record<Ending, string> = { never: "Runs on", stop: "Stop after", loop: "Loop every" };

/** What a step's running clock does, so that the picture need not outrun its caption. */
export function EndingField({ link, name, onChange }: EndingProps): JSX.Element {
  const ending = endingOf(link);
  const span = spanOf(link);
  // What is half typed, such as "0.", stays in the field and out of the link.
  const [typed, setTyped] = useState<string>();
  const setSpan = (change: Partial<Span>): void =>
    onChange(withEnding(link, ending, { ...(span ?? usualSpan(link)), ...change }));
  return (
    <div class="line step-ending">
      <select
        aria-label={`Clock of ${name}`}
        value={ending}
        onChange={({ currentTarget }) => onChange(withEnding(link, currentTarget.value as Ending, span))}
      >
        {Object.entries(endingWords).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
      {ending !== "never" && (
        <>
          <input
            type="number"
            step="any"
            min={0.001}
            max={1e6}
            required
            aria-label={`Time that passes in ${name}`}
            value={typed ?? span?.amount ?? ""}
            onInput={({ currentTarget }) => {
              setTyped(currentTarget.value);
              if (currentTarget.validity.valid) setSpan({ amount: currentTarget.valueAsNumber });
            }}
            onBlur={() => setTyped(undefined)}
          />
          <select
            aria-label={`Unit of time in ${name}`}
            value={(span ?? usualSpan(link)).unit}
            onChange={({ currentTarget }) => setSpan({ unit: currentTarget.value })}
          >
            {Object.keys(spanUnits).map((unit) => (
              <option key={unit}>{unit}</option>
            ))}
          </select>
        </>
      )}
    </div>
  );
}
