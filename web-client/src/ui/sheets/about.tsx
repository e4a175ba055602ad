import type { JSX } from "preact";

import { useAnswer } from "../hooks";
import { Facts, Problem, Section } from "../widgets";

interface Catalogue {
  counts: { label: string; value: number | string }[];
  credits: { what: string; by: string; licence: string }[];
}

export function About(): JSX.Element {
  const { body, error } = useAnswer<Catalogue>("api/about");
  return (
    <div class="prose" tabIndex={0} role="group" aria-label="About">
      <p>
        The real solar system and the stars around it, at true scale and at any date. A server draws every picture, so
        this device has only to show it.
      </p>
      <Problem text={error} />
      {body && (
        <>
          <Section title="In this sky">
            <Facts facts={body.counts.map(({ label, value }) => ({ label, value: value.toLocaleString("en") }))} />
          </Section>
          <Section title="Data by">
            <ul class="credits">
              {body.credits.map(({ what, by, licence }) => (
                <li key={what}>
                  {what}
                  <small>
                    {by} · {licence}
                  </small>
                </li>
              ))}
            </ul>
          </Section>
        </>
      )}
      <p class="quiet">Orrery is free software, under the GNU General Public License, version 3 or later.</p>
    </div>
  );
}
