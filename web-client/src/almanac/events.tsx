import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { baseUrl } from "../address";
import { session } from "../page";
import { CopyField } from "../ui/copy";
import { useAnswer } from "../ui/hooks";
import { icons } from "../ui/icons";
import { openSheet } from "../ui/sheet";
import { Button, Choice, Problem, Section, Switch } from "../ui/widgets";
import type { EventList, SkyEvent } from "./answers";
import type { Spot } from "./entries";
import { chooseEvent, EventDetails, EventLines, Line, show } from "./lines";
import { AlmanacPage, useBesidePicture } from "./lookout";
import { day, type Lookout, lookout, placeQuery, visited } from "./state";
import { addDays, dayOf, dayWords, whenWords } from "./times";

interface Topic {
  name: string;
  kinds: string;
  /** The span of one page. */
  days: number;
  needsPlace?: boolean;
}

const highlights: Topic = {
  name: "Highlights",
  kinds: "eclipses,meteors,full-moon,new-moon,equinox,solstice,opposition,greatest-elongation,conjunction,occultation",
  days: 183,
};
const eclipses: Topic = { name: "Eclipses", kinds: "eclipses", days: 3653 };
const topics: Topic[] = [
  highlights,
  eclipses,
  { name: "Moon", kinds: "moon", days: 183 },
  { name: "Planets", kinds: "planets", days: 366 },
  { name: "Meteors", kinds: "meteors", days: 366 },
  { name: "Seasons", kinds: "seasons", days: 731 },
  { name: "Jupiter", kinds: "jupiter", days: 14 },
  { name: "Sunrise", kinds: "rise,set", days: 31, needsPlace: true },
];

const topic = signal(highlights);
const wholeEarth = signal(false);

/** From a search. An event with a course of its own is also shown in the list, with its times. */
export function openEvent(event: SkyEvent, place: Lookout | undefined): void {
  if (!event.kind.endsWith("eclipse") && event.kind !== "solar-transit") {
    show(event.link, event.warning);
    return;
  }
  if (place && place.at !== lookout.value?.at) visited.value = place;
  topic.value = eclipses;
  wholeEarth.value = !event.local;
  day.value = dayOf(event);
  openSheet.value = "events";
  chooseEvent(event);
}

function Subscribe({ query }: { query: Record<string, string> }): JSX.Element {
  const address = `${baseUrl()}events.ics?${new URLSearchParams(query).toString()}`;
  return (
    <Section title="In your calendar">
      <small>Add this address to a calendar as a subscription, and it keeps a year ahead.</small>
      <CopyField what="address" text={address} look="icon" />
    </Section>
  );
}

export function Events(): JSX.Element {
  const { kinds, days, needsPlace } = topic.value;
  const at = wholeEarth.value && !needsPlace ? undefined : lookout.value?.at;
  const now = useMemo(() => new Date(session.serverUnixS() * 1000).toISOString(), []);
  const today = now.slice(0, 10);
  const first = day.value || today;
  const end = addDays(first, days);
  const query = { kinds, ...placeQuery(at) };
  // The place's day may begin up to 14 hours before UTC's.
  const span = { from: day.value ? addDays(first, -1) : now, to: addDays(end, 1) };
  const { body, error } = useAnswer<EventList>("api/events", (!needsPlace || at !== undefined) && { ...query, ...span });
  const events = body?.events.filter((event) => (!day.value || dayOf(event) >= first) && dayOf(event) < end);
  const turn = (to: string) => (event: Event): void => {
    day.value = to;
    (event.currentTarget as Element).closest(".sheet-body")?.scrollTo(0, 0);
  };
  return (
    <AlmanacPage today={today} needsPlace={needsPlace}>
      <div class="topics unprinted">
        <Choice
          label="Kind of event"
          options={topics.map((each) => [each, each.name] as const)}
          value={topic.value}
          onChange={(next) => (topic.value = next)}
        />
      </div>
      <Problem text={error} />
      {body && (
        <small>
          {body.place
            ? `From ${body.place.name}, on its clocks (${body.place.zone.replace(/,.*/, "")}).`
            : "Anywhere on the Earth. Times are UTC."}
        </small>
      )}
      {events?.length === 0 && <p role="status">{`There are none before ${dayWords(end)}.`}</p>}
      {events && <EventLines events={events} dated />}
      {events && (
        <div class="stack roomy unprinted">
          <div class="line">
            <Button look="filled" icon={icons.left} label="Earlier" onClick={turn(addDays(first, -days))} />
            <Button look="filled" icon={icons.right} label="Later" onClick={turn(end)} />
            <Button look="icon" icon={icons.print} label="Print" onClick={() => print()} />
          </div>
          {lookout.value && !needsPlace && (
            <Switch label="Anywhere on the Earth" on={wholeEarth.value} onChange={(on) => (wholeEarth.value = on)} />
          )}
          <Subscribe query={query} />
        </div>
      )}
    </AlmanacPage>
  );
}

/** For a tap on an eclipse's map. */
export function EclipseSpot({ at, t }: Spot): JSX.Element {
  const span = { from: String(t - 1), to: String(t + 1) };
  const { body, error } = useAnswer<EventList>("api/events", { kinds: "solar-eclipse", at, ...span });
  const [event] = body?.events ?? [];
  useBesidePicture();
  return (
    <div class="stack almanac">
      <Problem text={error} />
      {body?.place && <h3>{body.place.name}</h3>}
      {body && !event && <p>This eclipse is not seen from here.</p>}
      {event && (
        <>
          <Line title={event.title} onClick={() => show(event.link)}>
            <small class="date">{`${whenWords(event)} (${body?.place?.zone ?? ""})`}</small>
            <small>{event.detail}</small>
          </Line>
          <EventDetails event={event} />
        </>
      )}
    </div>
  );
}
