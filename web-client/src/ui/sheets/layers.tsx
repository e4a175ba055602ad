import type { ComponentChildren, JSX } from "preact";

import { session } from "../../page";
import { byGroup } from "../group-by";
import { Keys, Section, Switch } from "../widgets";

const groupTitles: Record<string, string> = { annotation: "Names and lines", nature: "Nature", panels: "This page" };

/** The scene's switches. `children` follow the first group. */
export function Layers({ children }: { children?: ComponentChildren }): JSX.Element {
  const on = session.status.value?.layers ?? {};
  // Diagrams have a sheet of their own.
  const layers = session.scene.value?.layers.filter(({ group }) => group !== "diagram") ?? [];
  const [first, ...others] = byGroup(layers).map(([group, rows]) => (
    <Section key={group} title={groupTitles[group] ?? group}>
      {rows.map(({ id, label, key }) => (
        <Switch key={id} label={label} on={on[id] ?? false} onChange={(next) => session.command(id, next)}>
          <Keys keys={[key]} />
        </Switch>
      ))}
    </Section>
  ));
  return (
    <>
      {first}
      {children}
      {others}
    </>
  );
}
