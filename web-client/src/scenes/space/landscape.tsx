import type { JSX } from "preact";

import { session } from "../../page";
import { useAnswer } from "../../ui/hooks";
import { Section } from "../../ui/widgets";
import type { Named, Props } from "./status";

interface Landscape extends Named {
  by: string;
  ground: string;
}

export function LandscapeChoice({ status }: Props): JSX.Element | null {
  const { body } = useAnswer<{ landscapes?: Landscape[] }>("api/about", {}, "landscapes");
  const landscapes = body?.landscapes?.filter(({ ground }) => ground === status.ground) ?? [];
  const chosen = landscapes.find(({ id }) => id === status.landscape);
  if (!landscapes.length) return null;
  return (
    <Section title="Horizon">
      <select
        aria-label="Horizon"
        value={chosen?.id ?? "none"}
        onChange={({ currentTarget }) => session.command("landscape", currentTarget.value)}
      >
        <option value="none">The real ground</option>
        {landscapes.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {chosen?.by && <p class="quiet">{`By ${chosen.by}.`}</p>}
    </Section>
  );
}
