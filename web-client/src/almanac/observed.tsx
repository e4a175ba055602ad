// The part of Facts that depends on where one stands.
import type { JSX } from "preact";

import { session } from "../page";
import { useFactsTime } from "../scenes/space/facts";
import { groundAt, type Props } from "../scenes/space/status";
import { messageOf } from "../ui/api";
import { useAnswer } from "../ui/hooks";
import { icons } from "../ui/icons";
import { closeSheet, openSheet } from "../ui/sheet";
import { Button, type Fact, Facts, Problem, Section } from "../ui/widgets";
import { AltitudeCurve, type CurvePoint } from "./altitude-curve";
import type { Place, Stage, Time } from "./answers";
import { Line, show, Warning } from "./lines";
import { lookoutAt } from "./lookout";
import { home, placeQuery, visited } from "./state";
import { clockWords, dayOf, dayWords } from "./times";

interface Observation extends Time {
  name: string;
  facts: Fact[];
  place?: Place;
  warning?: string;
  isUp?: boolean;
  rise?: Stage;
  highest?: Stage;
  set?: Stage;
  curve?: CurvePoint[];
}

function Passage({ seen }: { seen: Observation }): JSX.Element {
  const { rise, highest, set, isUp, warning } = seen;
  const go = ({ link }: Stage) => (): void => {
    show(link, warning);
    closeSheet();
  };
  const otherDay = (stage: Stage): string => (dayOf(stage) === dayOf(seen) ? "" : ` on ${dayWords(dayOf(stage))}`);
  return (
    <>
      {!isUp && rise && (
        <div class="line">
          <p>{`It is below the horizon, and rises at ${clockWords(rise)}${otherDay(rise)}.`}</p>
          <Button look="primary" label="Go to then" onClick={go(rise)} />
        </div>
      )}
      <ul>
        {[rise, highest, set].map(
          (stage) =>
            stage && (
              <li key={stage.label}>
                <Line when={clockWords(stage)} title={stage.label + otherDay(stage)} aside={stage.where?.replace("on the horizon ", "")} onClick={go(stage)} />
              </li>
            ),
        )}
      </ul>
    </>
  );
}

function PlaceAlmanac({ id }: { id: string }): JSX.Element {
  const open = (sheet: string) => (): void => {
    lookoutAt(id).then(
      (place) => {
        visited.value = place;
        openSheet.value = sheet;
      },
      (error: unknown) => session.say(messageOf(error)),
    );
  };
  return (
    <div class="halves">
      <Button look="filled" icon={icons.moon} label="Tonight here" onClick={open("tonight")} />
      <Button look="filled" icon={icons.calendar} label="Events here" onClick={open("events")} />
    </div>
  );
}

export function Observed({ status }: Props): JSX.Element | null {
  const { id, kind } = status.target;
  const at = groundAt(status) ?? home.value?.at;
  const inSky = id !== "sun/earth" && kind !== "place";
  const t = useFactsTime(id, status);
  const { body, error } = useAnswer<Observation>("api/observe", inSky && { target: id, t, ...placeQuery(at) }, id);
  if (!inSky) return /^sun\/earth\/[^/]+$/.test(id) ? <PlaceAlmanac id={id} /> : null;
  if (!body) return <Problem text={error} />;
  return (
    <div class="almanac">
      <Section title={`From ${body.place?.name ?? "the Earth"}`}>
        <Passage seen={body} />
        {body.curve && <AltitudeCurve name={body.name} points={body.curve} now={body} />}
        {body.place && <small>{`Times are ${body.place.zone}.`}</small>}
        <Facts facts={body.facts} />
        <Warning text={body.warning} />
        {!body.place && (
          <Button look="filled" icon={icons.place} label="Set your home, for rising times" onClick={() => (openSheet.value = "home")} />
        )}
      </Section>
    </div>
  );
}
