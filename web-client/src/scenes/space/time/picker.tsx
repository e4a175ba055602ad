import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../../../page";
import { messageOf } from "../../../ui/api";
import { Button, Field, Problem } from "../../../ui/widgets";
import type { Props } from "../status";
import { monthNames } from "./calendar";
import { type Entry, entryOf, tOfEntry } from "./entry";
import { presentT, timeShown, zoneShown } from "./shown";
import { instantOf, zoneInFull } from "./zones";

type Options = (readonly [value: string, words: string])[];

const months: Options = monthNames.map((name, index) => [String(index + 1), name]);
const eras: Options = [
  ["AD", "AD"],
  ["BC", "BC"],
];
const calendars: Options = [
  ["historical", "Gregorian (Julian until 1582)"],
  ["gregorian", "Gregorian"],
  ["julian", "Julian"],
];

export function DatePicker({ status }: Props): JSX.Element {
  // The fields follow the clock until the user changes one.
  const [edited, setEdited] = useState<Entry>();
  const [calendar, setCalendar] = useState<Entry["calendar"]>("historical");
  const [problem, setProblem] = useState<string>();
  const entry = edited ?? entryOf(timeShown(status, calendar === "historical" ? undefined : calendar), calendar);

  const bind = (name: keyof Entry) => ({
    value: entry[name],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      setEdited({ ...entry, [name]: currentTarget.value }),
  });
  const input = (name: keyof Entry) => (id: string) => <input id={id} type="number" {...bind(name)} />;
  const select = (name: keyof Entry, options: Options) => (id: string) => (
    <select id={id} {...bind(name)}>
      {options.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </select>
  );

  // The offset is that of the date in the fields, which may be in the other half of the year.
  const enteredT = (): number => {
    try {
      return instantOf(tOfEntry(entry), zoneShown(status));
    } catch {
      return presentT(status);
    }
  };

  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      session.command("time", instantOf(tOfEntry(entry), zoneShown(status)));
      setCalendar(entry.calendar);
      setEdited(undefined);
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };

  return (
    <form class="date-picker" noValidate onSubmit={submit}>
      <Field label="Day">{input("day")}</Field>
      <Field label="Month">{select("month", months)}</Field>
      <Field label="Year">{input("year")}</Field>
      <Field label="Era">{select("era", eras)}</Field>
      <Field label="Time">
        {(id) => (
          <>
            <input id={id} type="time" aria-describedby={`${id}-zone`} {...bind("time")} />
            <small id={`${id}-zone`} class="zone-name quiet">
              {zoneInFull(zoneShown(status), enteredT())}
            </small>
          </>
        )}
      </Field>
      <Field label="Calendar">{select("calendar", calendars)}</Field>
      <Problem text={problem} />
      <Button type="submit" look="primary" label="Go to this date" />
    </form>
  );
}
