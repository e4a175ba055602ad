// The lines of the almanac. Each is also a view.
import "./almanac.css";

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

import { session } from "../page";
import { openAsStep } from "../ui/open-as-step";
import { Button } from "../ui/widgets";
import type { SkyEvent, Stage } from "./answers";
import { clockWords, offsetWords, whenWords } from "./times";

/** One who only follows a class can still read. */
export function show(link: string, warning?: string): void {
  if (!session.steering.value) return;
  openAsStep(link);
  if (warning) session.say(warning);
}

export const Warning = ({ text }: { text: string | undefined }): JSX.Element | null =>
  text ? <p class="sun-warning">{text}</p> : null;

interface LineProps {
  /** Short, at the left. */
  when?: string;
  title: string;
  aside?: string;
  onClick: () => void;
  expanded?: boolean;
  children?: ComponentChildren;
}

export function Line({ when, title, aside, onClick, expanded, children }: LineProps): JSX.Element {
  return (
    <button type="button" class="button almanac-line" aria-expanded={expanded} onClick={onClick}>
      {when && <span class="when">{when}</span>}
      <span class="what">
        <span class="heading">
          <span>{title}</span> {aside && <small>{aside}</small>}
        </span>
        {children}
      </span>
    </button>
  );
}

export function Stages({ stages, seconds }: { stages: Stage[]; seconds: boolean }): JSX.Element {
  return (
    <ul>
      {stages.map((stage) => (
        <li key={stage.label}>
          <Line when={clockWords(stage, seconds)} title={stage.label} aside={stage.where} onClick={() => show(stage.link)} />
        </li>
      ))}
    </ul>
  );
}

export function EventDetails({ event }: { event: SkyEvent }): JSX.Element {
  const { stages = [], views = [], warning, kind } = event;
  const [only] = stages.length === 1 ? stages : [];
  return (
    <div class="stack event-details">
      {only && (
        <Line title={only.label} aside={only.where} onClick={() => show(only.link)}>
          <small>{whenWords(only)}</small>
        </Line>
      )}
      {stages.length > 1 && <Stages stages={stages} seconds={kind.startsWith("solar") || kind === "occultation"} />}
      {stages.length > 1 && <small>Times are {offsetWords(event)}.</small>}
      <Warning text={warning} />
      {views.length > 0 && session.steering.value && (
        <div class="choice unprinted">
          {views.map(({ label, link }) => (
            <Button key={label} look="filled" label={label} onClick={() => show(link)} />
          ))}
        </div>
      )}
    </div>
  );
}

const keyOf = ({ utc, title }: SkyEvent): string => utc + title;
const chosen = signal("");

/** Opens its view, and its details wherever it is listed. */
export function chooseEvent(event: SkyEvent): void {
  chosen.value = keyOf(event);
  show(event.link);
}

export function EventLines({ events, dated }: { events: SkyEvent[]; dated: boolean }): JSX.Element {
  return (
    <ul>
      {events.map((event) => {
        const open = chosen.value === keyOf(event);
        return (
          <li key={keyOf(event)}>
            <Line
              when={dated ? undefined : clockWords(event)}
              title={event.title}
              expanded={open}
              onClick={() => (open ? (chosen.value = "") : chooseEvent(event))}
            >
              {dated && <small class="date">{whenWords(event)}</small>}
              <small>{event.detail}</small>
            </Line>
            {open && <EventDetails event={event} />}
          </li>
        );
      })}
    </ul>
  );
}
