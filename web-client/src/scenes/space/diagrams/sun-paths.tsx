import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../../../page";
import { icons } from "../../../ui/icons";
import { Button, Field } from "../../../ui/widgets";
import type { Props } from "../status";

const namedDays: Record<string, string> = { today: "This day", solstices: "Solstices", equinox: "Equinox" };

export function SunPaths({ status }: Props): JSX.Element {
  const [date, setDate] = useState("");
  const days = status.diagrams?.sunPath?.split(",") ?? [];
  const show = (next: string[]): void => session.command("sunPath", next.join() || "0");
  const toggle = (day: string): void => show(days.includes(day) ? days.filter((other) => other !== day) : [...days, day]);
  return (
    <div class="stack" role="group" aria-label="The Sun's path">
      <Field label="The Sun's path on a date">
        {(id) => (
          <div class="line">
            <input id={id} type="date" value={date} onInput={({ currentTarget }) => setDate(currentTarget.value)} />
            <Button look="icon" icon={icons.plus} label="Add this date" disabled={!date} onClick={() => show([...days, date])} />
          </div>
        )}
      </Field>
      <div class="choice">
        {[...new Set([...Object.keys(namedDays), ...days])].map((day) => (
          <Button key={day} look="filled" label={namedDays[day] ?? day} aria-pressed={days.includes(day)} onClick={() => toggle(day)} />
        ))}
      </div>
    </div>
  );
}
