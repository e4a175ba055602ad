import type { JSX } from "preact";

import { session } from "../../page";
import type { SceneModule } from "../../scenes/scene";
import { byGroup } from "../group-by";
import { CommandButton, Facts, Keys, Section } from "../widgets";
import { Layers } from "./layers";

/** Made from the scene's tables. Each line is also its command's touch control. */
export function Help({ gestures }: { gestures: SceneModule["gestureHelp"] }): JSX.Element {
  const listed = session.scene.value?.commands.filter(({ group }) => group) ?? [];
  return (
    <>
      <Facts facts={gestures.map(([label, value]) => ({ label, value }))} />
      <p class="quiet">
        {session.steering.value ? "Tap a line below, or press its key." : "Someone else is steering now."}
      </p>
      <fieldset disabled={!session.steering.value}>
        {byGroup(listed).map(([group, rows]) => (
          <Section key={group} title={group}>
            {rows.map(({ id, keys }) => (
              <CommandButton key={id} command={id} look="row">
                <Keys keys={keys} />
              </CommandButton>
            ))}
          </Section>
        ))}
        <Layers />
      </fieldset>
    </>
  );
}
