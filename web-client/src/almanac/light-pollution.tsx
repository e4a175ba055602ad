import type { JSX } from "preact";

import { session } from "../page";
import type { Props } from "../scenes/space/status";
import { Choice, Section } from "../ui/widgets";
import { skyClasses } from "./state";

/** Of the view, while it stands on the Earth. */
export function LightPollution({ status }: Props): JSX.Element | null {
  const choose = (bortle: number): void => session.command("bortle", bortle);
  return status.place ? (
    <Section title="Light pollution">
      <Choice label="Light pollution" options={skyClasses} value={status.bortle} onChange={choose} />
    </Section>
  ) : null;
}
