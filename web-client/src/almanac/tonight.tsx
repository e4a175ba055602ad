import type { JSX } from "preact";

import { session } from "../page";
import { groundAt, type SpaceStatus } from "../scenes/space/status";
import { useAnswer } from "../ui/hooks";
import { icons } from "../ui/icons";
import { NightModeSwitch } from "../ui/screen";
import { Button, Choice, Problem, Section } from "../ui/widgets";
import type { EventList, Place, SkyEvent, Time } from "./answers";
import { EventLines, Line, show, Warning } from "./lines";
import { AlmanacPage } from "./lookout";
import { PrintButton } from "./printing";
import { bortle, day, lookout, placeQuery, skyClasses } from "./state";
import { addDays, clockWords, dayWords, offsetWords } from "./times";

interface Sight {
  id: string;
  name: string;
  detail: string;
  note: string;
  link: string;
  aid: keyof typeof aidWords;
  where: string;
  from: Time;
  best: Time;
  until: Time;
}

export interface Night extends EventList {
  place: Place;
  date: string;
  summary: string;
  link: string;
  chart: string;
  moon: { summary: string };
  times: SkyEvent[];
  objects: Sight[];
}

const aidWords = { eye: "By eye", binoculars: "Binoculars", telescope: "Telescope" };

function SightLine({ sight }: { sight: Sight }): JSX.Element {
  const { from, best, until } = sight;
  const stretch = from.utc === until.utc ? "" : ` Seen from ${clockWords(from)} to ${clockWords(until)}.`;
  return (
    <Line title={sight.name} aside={aidWords[sight.aid]} onClick={() => show(sight.link)}>
      <small class="date">{`Best at ${clockWords(best)}, ${sight.where}.${stretch}`}</small>
      <small>{sight.note || `${sight.detail}.`}</small>
    </Line>
  );
}

function chooseSky(next: number): void {
  bortle.value = next;
  if (groundAt(session.status.value as SpaceStatus | undefined)) session.command("bortle", next);
}

export function NightList({ night }: { night: Night }): JSX.Element {
  const { place, date, times, objects, events } = night;
  const step = (days: number) => () => (day.value = addDays(date, days));
  const [first, last] = [times[0], times[times.length - 1]];
  const clocksChange = first && last && offsetWords(first) !== offsetWords(last) ? `, then ${offsetWords(last)}` : "";
  return (
    <>
      <div class="line night-title">
        <Button look="icon" icon={icons.left} label="The night before" onClick={step(-1)} />
        <div>
          <h3>{`${place.name}, ${dayWords(date)}`}</h3>
          <small>{`Times are ${place.zone}${clocksChange}`}</small>
        </div>
        <Button look="icon" icon={icons.right} label="The night after" onClick={step(1)} />
      </div>
      <div>
        <Line title={night.summary} onClick={() => show(night.link)}>
          <span>{`The Moon: ${night.moon.summary}`}</span>
        </Line>
        <ul class="sun-and-moon">
          {times.map((time) => (
            <li key={time.utc + time.title}>
              <Line when={clockWords(time)} title={time.title} onClick={() => show(time.link, time.warning)} />
            </li>
          ))}
        </ul>
      </div>
      {objects.length > 0 && (
        <Section title="Worth seeing, best first">
          <ol class="sights">
            {objects.map((sight) => (
              <li key={sight.id}>
                <SightLine sight={sight} />
              </li>
            ))}
          </ol>
        </Section>
      )}
      {events.length > 0 && (
        <Section title="Happening">
          <EventLines events={events} dated={false} />
        </Section>
      )}
      <Warning text={[...times, ...events].find(({ warning }) => warning)?.warning} />
    </>
  );
}

function Plan({ night }: { night: Night }): JSX.Element {
  return (
    <>
      <NightList night={night} />
      <div class="stack unprinted">
        <Section title="Your sky's light pollution">
          <Choice label="Light pollution" options={skyClasses} value={bortle.value} onChange={chooseSky} />
        </Section>
        <NightModeSwitch />
        <PrintButton label="Print, with a chart" printout={() => ({ chart: { view: night.chart }, list: <NightList night={night} /> })} />
        {day.value && <Button look="filled" icon={icons.undo} label="Back to tonight" onClick={() => (day.value = "")} />}
      </div>
    </>
  );
}

export function Tonight(): JSX.Element {
  const at = lookout.value?.at;
  const { body, error } = useAnswer<Night>("api/tonight", at !== undefined && { ...placeQuery(at), t: day.value }, at);
  return (
    <AlmanacPage today={body?.date} needsPlace>
      <Problem text={error} />
      {body && <Plan night={body} />}
    </AlmanacPage>
  );
}
