import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../page";
import { Finder } from "../scenes/space/search";
import { groundAt, type SpaceStatus, type Target } from "../scenes/space/status";
import { messageOf, request } from "../ui/api";
import { icons } from "../ui/icons";
import { locate } from "../ui/locate";
import { usePageClass } from "../ui/page-class";
import { usePrinted } from "../ui/printed";
import { openSheet } from "../ui/sheet";
import { Button, Choice, Problem } from "../ui/widgets";
import type { Place } from "./answers";
import { day, home, type Lookout, lookout, visited } from "./state";

const isOnEarth = ({ id }: Target): boolean => /^sun\/earth[/@][^/]+$/.test(id);

export async function lookoutAt(at: string): Promise<Lookout> {
  const { name, link } = await request<Place>(session.url("api/place", { at }));
  return { at, name, link };
}

/** The first place that is chosen becomes home. */
export function ChooseLookout({ onDone }: { onDone?: () => void }): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const [locating, setLocating] = useState(false);
  const choose = (at: string): void => {
    lookoutAt(at).then(
      (chosen) => {
        home.value ??= chosen;
        visited.value = chosen.at === home.value.at ? undefined : chosen;
        onDone?.();
      },
      (error: unknown) => setProblem(messageOf(error)),
    );
  };
  const usePosition = async (): Promise<void> => {
    setLocating(true);
    const at = await locate();
    setLocating(false);
    if (at) choose(at);
    else setProblem("Your position is not available. A town nearby will do.");
  };
  const standing = groundAt(session.status.value as SpaceStatus | undefined);
  const own = home.value;
  return (
    <div class="stack">
      {!own && <p>Where do you watch the sky from? It is kept on this device.</p>}
      <Finder label="A town, or coordinates" kind="place" only={isOnEarth} onChoose={({ id }) => choose(id)} />
      <Problem text={problem} />
      {own && <Button look="row" icon={icons.home} label={`Home: ${own.name}`} onClick={() => choose(own.at)} />}
      {isSecureContext && (
        <Button
          look="row"
          icon={icons.compass}
          label={locating ? "Finding where you are…" : "Use this device's position"}
          onClick={() => void usePosition()}
        />
      )}
      {standing && <Button look="row" icon={icons.land} label="Where the view stands" onClick={() => choose(standing)} />}
    </div>
  );
}

function HomeChoices({ onDone }: { onDone: () => void }): JSX.Element | null {
  const [own, other] = [home.value, visited.value];
  const keep = (next: Lookout | undefined) => (): void => {
    home.value = next;
    visited.value = undefined;
    onDone();
  };
  return (
    <div class="stack">
      {other && <Button look="filled" icon={icons.home} label={`Make ${other.name} my home`} onClick={keep(other)} />}
      {own && <Button icon={icons.trash} label="Forget my home" onClick={keep(undefined)} />}
      <Button label="Cancel" onClick={onDone} />
    </div>
  );
}

/** On an upright phone the picture slides up, so that its middle stays in sight above the sheet. */
export function useBesidePicture(): void {
  usePageClass("almanac-open");
}

interface PageProps {
  /** The day that is shown while none has been chosen. */
  today: string | undefined;
  needsPlace?: boolean;
  children: ComponentChildren;
}

const pages = [
  ["tonight", "One night"],
  ["events", "Coming events"],
] as const;

/** What Tonight and Events share: the place and the date. */
export function AlmanacPage({ today, needsPlace, children }: PageProps): JSX.Element {
  const choosing = useSignal(false);
  const done = (): void => void (choosing.value = false);
  useBesidePicture();
  usePrinted();
  const asksPlace = choosing.value || (needsPlace === true && !lookout.value);
  usePageClass("choosing-place", asksPlace);
  if (asksPlace) {
    return (
      <div class="stack almanac">
        <ChooseLookout onDone={done} />
        {choosing.value && <HomeChoices onDone={done} />}
      </div>
    );
  }
  const name = lookout.value?.name;
  // A year is typed a digit at a time, so an early one counts only once the field is left.
  const takeDay = (input: HTMLInputElement, least: string): void => {
    if (input.validity.valid && input.value >= least) day.value = input.value;
  };
  return (
    <div class="stack roomy almanac">
      <div class="stack unprinted">
        <Choice label="Almanac" options={pages} value={openSheet.value} onChange={(page) => (openSheet.value = page)} />
        <div class="halves">
          <Button
            look="filled"
            icon={visited.value || !name ? icons.place : icons.home}
            label={name ?? "Choose a place"}
            aria-label={name && `Change the place: ${name}`}
            onClick={() => (choosing.value = true)}
          />
          <input
            type="date"
            aria-label="Date"
            max="7999-12-31"
            ref={(input) => {
              if (input && document.activeElement !== input) input.value = day.value || (today ?? "");
            }}
            onInput={(event) => takeDay(event.currentTarget, "1000")}
            onBlur={({ currentTarget }) => currentTarget.value !== today && takeDay(currentTarget, "")}
          />
        </div>
      </div>
      {children}
    </div>
  );
}
