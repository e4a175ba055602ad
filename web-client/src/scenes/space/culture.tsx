import type { JSX } from "preact";

import { session } from "../../page";
import { useAnswer } from "../../ui/hooks";
import { Problem, Section } from "../../ui/widgets";
import type { Named, Props } from "./status";

interface Culture extends Named {
  by: string;
  licence: string;
}

export function CultureChoice({ status }: Props): JSX.Element {
  const { body, error } = useAnswer<{ cultures: Culture[] }>("api/about", {}, "cultures");
  const cultures = body?.cultures ?? [];
  const chosen = cultures.find(({ id }) => id === status.culture);
  return (
    <Section title="Sky culture">
      <select
        aria-label="Sky culture"
        value={status.culture ?? "western"}
        onChange={({ currentTarget }) => session.command("culture", currentTarget.value)}
      >
        <option value="western">Western</option>
        {cultures.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {chosen && <p class="quiet">{`Recorded by ${chosen.by} (${chosen.licence}).`}</p>}
      <Problem text={error} />
    </Section>
  );
}
