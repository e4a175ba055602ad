import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Confirmation } from "../ui/confirmation";
import { icons } from "../ui/icons";
import { storageFailed } from "../ui/storage";
import { Button, Problem, Section } from "../ui/widgets";
import { shownCode } from "./code";
import { answeredEntries, markbookDays, markbooks, saveClassResults } from "./markbook";

export function SaveResults({ code }: { code: string }): JSX.Element | null {
  if (answeredEntries(code).length === 0) return null;
  return (
    <>
      {storageFailed.value && (
        <Problem text="This browser cannot keep the results. Save them before you leave the page." />
      )}
      <Button look="filled" icon={icons.download} label="Save the results" onClick={() => saveClassResults(code)} />
    </>
  );
}

/** Those of classes that were led from this browser, which may have ended. */
export function KeptResults(): JSX.Element | null {
  const [deleting, setDeleting] = useState<string>();
  const kept = markbooks.all().filter(([code]) => answeredEntries(code).length > 0);
  if (kept.length === 0) return null;
  return (
    <Section title="Results of your classes">
      <ul>
        {kept.reverse().map(([code, { savedMs }]) => (
          <li key={code}>
            <div class="line">
              <span class="two-lines">
                <span>
                  {new Date(savedMs).toLocaleString(undefined, { weekday: "long", hour: "numeric", minute: "numeric" })}
                </span>
                <small>{shownCode(code)}</small>
              </span>
              <Button
                look="icon"
                icon={icons.download}
                label={`Save the results of ${shownCode(code)}`}
                onClick={() => saveClassResults(code)}
              />
              <Button
                look="icon"
                icon={icons.trash}
                label={`Delete the results of ${shownCode(code)}`}
                aria-expanded={deleting === code}
                onClick={() => setDeleting(deleting === code ? undefined : code)}
              />
            </div>
            {deleting === code && (
              <Confirmation question="For good?" action="Delete" onConfirm={() => markbooks.forget(code)} />
            )}
          </li>
        ))}
      </ul>
      <p class="quiet">They stay in this browser for {markbookDays} days.</p>
    </Section>
  );
}
