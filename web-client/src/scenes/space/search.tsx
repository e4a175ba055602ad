import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { type Found, useUpcoming } from "../../almanac/upcoming";
import { session } from "../../page";
import { useAnswer, useAutofocus } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { closeSheet } from "../../ui/sheet";
import { Button, Choice, Facts, Icon, Problem } from "../../ui/widgets";
import { useFacts } from "./facts";
import { kindOf } from "./kinds";
import type { Props, SpaceStatus, Target } from "./status";
import { leavesGround, visit } from "./travel";

/** For one who does not yet know what to ask for. */
const suggestions: Target[] = [
  { id: "sun/earth/moon", name: "Moon", kind: "moon" },
  { id: "sun/saturn", name: "Saturn", kind: "planet" },
  { id: "sun/jupiter", name: "Jupiter", kind: "planet" },
  { id: "sun/mars", name: "Mars", kind: "planet" },
  { id: "asterism:orion", name: "Orion", kind: "constellation" },
  { id: "m42", name: "Orion Nebula", kind: "nebula" },
  { id: "milkyway", name: "Milky Way", kind: "galaxy" },
];

const shownResults = 8;
const previewFacts = 4;

interface Answer {
  results: Target[];
  /** Says that a well-known thing is not here. */
  notice?: string;
}

interface FinderProps {
  label: string;
  within?: string;
  /** Leaves out every other kind. */
  kind?: string;
  only?: (target: Target) => boolean;
  /** With this, the next events that the words name come first. */
  eventsFor?: SpaceStatus;
  whenEmpty?: Target[];
  onChoose: (target: Found) => void;
  /** Between the box and the results. */
  children?: ComponentChildren;
  preview?: (target: Target) => JSX.Element;
}

/** A box and its results, as ARIA's combobox: the focus stays in the box while the arrows move through them. */
export function Finder(props: FinderProps): JSX.Element {
  const { label, within, kind, only = () => true, eventsFor, whenEmpty = [], onChoose, children, preview } = props;
  const [text, setText] = useState("");
  const [index, setIndex] = useState(0);
  const [entered, setEntered] = useState(false);
  const [moved, setMoved] = useState(false);
  const q = text.trim();
  const query = { q, ...(within && { within }), ...(kind && { limit: "40" }) };
  const { body, error, fresh: named } = useAnswer<Answer>("api/search", q !== "" && query, "results");
  const upcoming = useUpcoming(q, eventsFor);
  const fresh = named && upcoming.fresh;
  const found = q ? [...upcoming.found, ...(body?.results ?? []).filter(only)] : whenEmpty;
  const results = found.filter((target) => !kind || target.kind === kind).slice(0, shownResults);
  const notice = q && !kind ? body?.notice : undefined;
  const active = results[Math.min(index, results.length - 1)];
  const optionId = (target: Target): string => `result-${results.indexOf(target)}`;

  // A quick typist presses Enter before the results of the last letter have come.
  useLayoutEffect(() => {
    if (!entered || !fresh) return;
    setEntered(false);
    // A namesake of something that is not here is taken only on purpose.
    if (active && (!notice || moved)) onChoose(active);
  }, [entered, fresh]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (!step) setEntered(true);
    else if (active) {
      const next = (results.indexOf(active) + step + results.length) % results.length;
      setIndex(next);
      setMoved(true);
      document.getElementById(`result-${next}`)?.scrollIntoView({ block: "nearest" });
    }
  };

  return (
    <div class="finder">
      <input
        ref={useAutofocus<HTMLInputElement>()}
        role="combobox"
        aria-label={label}
        placeholder={label}
        aria-expanded={results.length > 0}
        aria-controls="results"
        aria-activedescendant={active && optionId(active)}
        aria-autocomplete="list"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterKeyHint="go"
        maxLength={100}
        value={text}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setIndex(0);
          setMoved(false);
        }}
        onKeyDown={onKeyDown}
      />
      {children}
      <p class="quiet" role="status">
        {notice ?? (q && fresh && !error && !active ? `Nothing called “${q}” was found.` : "")}
      </p>
      <ul id="results" role="listbox" aria-label="Results" hidden={results.length === 0}>
        {results.map((target, position) => (
          <li
            key={target.id}
            id={optionId(target)}
            data-kind={target.kind}
            role="option"
            aria-selected={target === active}
            onPointerMove={() => setIndex(position)}
            onClick={() => onChoose(target)}
          >
            <Icon path={kindOf(target.kind).icon} />
            <span class="words">{target.name}</span>
            <small>{target.detail ?? kindOf(target.kind).words}</small>
          </li>
        ))}
      </ul>
      <Problem text={error} />
      {active && active.kind !== "event" && preview?.(active)}
    </div>
  );
}

function Preview({ target, status }: Props & { target: Target }): JSX.Element {
  const { body } = useFacts(target.id, status);
  const look = (): void => {
    session.command("lookAt", target.id);
    closeSheet();
  };
  const fly = (): void => {
    session.command("go", target.id);
    closeSheet();
  };
  return (
    <div class="preview prose" role="group" aria-label="Preview">
      <h3>{target.name}</h3>
      {target.kind !== "place" && (
        <Button look="filled" icon={icons.eye} label="Look at it from here" onClick={look} />
      )}
      {leavesGround(target, status) && target.kind !== "constellation" && (
        <Button look="filled" icon={icons.rocket} label="Fly there" onClick={fly} />
      )}
      {body?.about && <p>{body.about}</p>}
      {body && <Facts facts={body.facts.slice(0, previewFacts)} />}
    </div>
  );
}

export function Search({ status }: Props): JSX.Element {
  const [within, setWithin] = useState("");
  const scopes = [["", "Everywhere"] as const, ...status.path.map(({ id, name }) => [id, name] as const)];
  const goTo = (target: Found): void => {
    closeSheet();
    if (target.choose) target.choose();
    else visit(target, status);
  };
  return (
    <Finder
      label="A planet, star or place"
      within={within}
      eventsFor={within ? undefined : status}
      whenEmpty={suggestions.filter(({ id }) => id.startsWith(within))}
      onChoose={goTo}
      preview={(target) => <Preview target={target} status={status} />}
    >
      <Choice label="Search in" options={scopes} value={within} onChange={setWithin} />
    </Finder>
  );
}
