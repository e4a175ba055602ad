import type { JSX } from "preact";

import { session } from "../../../page";
import { openAsStep } from "../../../ui/open-as-step";
import { closeSheet } from "../../../ui/sheet";
import { Button, Choice, CommandButton, Field, Section, Switch } from "../../../ui/widgets";
import type { Props, Target } from "../status";
import { AsTimeRuns } from "../time/as-time-runs";
import { Ruler } from "./ruler";
import { SunPaths } from "./sun-paths";

const pairings = [
  ["one", "One"],
  ["beside", "Side by side"],
  ["inset", "Inset"],
] as const;
const unitWords: Record<string, string> = { s: "second", min: "minute", h: "hour", d: "day", y: "year" };

function compare({ id, kind }: Target): void {
  const others = { star: "planets", planet: "planets", moon: "earth,moon", "dwarf planet": "earth,moon" }[kind];
  openAsStep(others ? `lineup;of=${id.startsWith("hip:") ? "sun" : others},${id}` : "lineup");
  closeSheet();
}

function Switches({ status, ids }: Props & { ids: string[] }): JSX.Element {
  const rows = session.scene.value?.layers.filter(({ id }) => ids.includes(id)) ?? [];
  return (
    <>
      {rows.map(({ id, label }) => (
        <Switch key={id} label={label} on={status.layers?.[id] ?? false} onChange={(on) => session.command(id, on)} />
      ))}
    </>
  );
}

function spanWords(span: string): string {
  const [, count = "", unit = ""] = /^(.*?)([a-z]+)$/.exec(span) ?? [];
  return `${count} ${unitWords[unit] ?? unit}${count === "1" ? "" : "s"}`;
}

interface SpanProps extends Props {
  id: "trail" | "starTrails";
  label: string;
  spans: string[];
}

/** A link may have a length that is not among those on offer. */
function SpanChoice({ status, id, label, spans }: SpanProps): JSX.Element {
  const chosen = status.diagrams?.[id];
  return (
    <Field label={label}>
      {(fieldId) => (
        <select id={fieldId} value={chosen ?? "0"} onChange={({ currentTarget }) => session.command(id, currentTarget.value)}>
          <option value="0">Off</option>
          {[...new Set([...spans, ...(chosen ? [chosen] : [])])].map((span) => (
            <option key={span} value={span}>
              {spanWords(span)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function DiagramsPanel({ status }: Props): JSX.Element {
  const { target, ground, views, scale } = status;
  const sky = (
    <Section title="In the sky">
      {!ground && <p class="quiet">These show from the ground: land somewhere first.</p>}
      <Switches status={status} ids={["horizonGrid", "meridian", "analemma"]} />
      <SunPaths status={status} />
      <SpanChoice status={status} id="starTrails" label="Star trails" spans={["10min", "1h", "3h", "6h", "1d"]} />
    </Section>
  );
  return (
    <>
      <Section title="Two views">
        <Choice label="Views" options={pairings} value={views ?? "one"} onChange={(next) => session.command("views", next)} />
        {views && <p class="quiet">Drag or zoom either view. Search, buttons and keys move the first.</p>}
        {views && <CommandButton command="swapViews" look="filled" />}
      </Section>
      {ground && sky}
      <Section title={target.name}>
        <SpanChoice
          status={status}
          id="trail"
          label="Trail, before and after"
          spans={["5min", "1h", "12h", "7d", "14d", "30d", "120d", "1y", "5y"]}
        />
        <Ruler status={status} />
        <Button look="filled" label="Compare sizes" onClick={() => compare(target)} />
        <Switches status={status} ids={["axis", "tropics", "sunlight", "shadows"]} />
      </Section>
      <Section title="Its orbit">
        {(ground !== undefined || scale < 1) && <p class="quiet">These show from space, at true scale.</p>}
        <Switches status={status} ids={["foci", "speed", "areas"]} />
      </Section>
      {!ground && sky}
      <AsTimeRuns status={status} />
    </>
  );
}
