import type { ComponentChildren, JSX } from "preact";

import { session } from "../../page";
import { useAnswer } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { openSheet } from "../../ui/sheet";
import { Button, Facts, Problem, Switch } from "../../ui/widgets";
import { Disagreement } from "./open-files";
import { kindWords, metricFacts, type Named, type Source, SourceLink, type Summary } from "./parts";
import { counted, filesQuery, goTo, type Props } from "./status";

interface Fan {
  counterparts: number;
  count: number;
  heaviest: (Named & { count: number })[];
}

interface Members {
  total: number;
  listed: string[];
}

interface History {
  firstTick: number;
  lastTick: number;
  deleted: boolean;
  coChanges: number;
  strongest: (Named & { support: number })[];
}

interface CardBody extends Summary {
  fanIn: Fan;
  fanOut: Fan;
  buildings?: number;
  districts?: number;
  role?: string;
  owner?: { name: string; share: number };
  history?: History;
  source?: Source;
  attributes?: Members;
  operations?: Members;
}

function Fold({ summary, children }: { summary: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <details class="city-fold">
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

function FanFold({ card, layer, status }: Props & { card: CardBody; layer: "fanIn" | "fanOut" }): JSX.Element {
  const { counterparts, count, heaviest } = card[layer];
  const title = layer === "fanIn" ? "Fan-in" : "Fan-out";
  const totals = `${counted(counterparts, card.building ? "building" : "district")}, ${counted(count, "use")}`;
  return (
    <div class={`city-fan ${layer}`}>
      {!card.building && session.steering.value && (
        <Switch label={title} on={status.layers?.[layer] ?? true} onChange={(on) => session.command(layer, on)} />
      )}
      <Fold summary={card.building || !session.steering.value ? `${title}: ${totals}` : totals}>
        {heaviest.map(({ id, name, count: uses }, index) => (
          <Button key={index} look="row" label={name} onClick={() => goTo(id)}>
            <small>{uses}</small>
          </Button>
        ))}
        {counterparts > heaviest.length && <small>and {counterparts - heaviest.length} more</small>}
      </Fold>
    </div>
  );
}

function MemberFold({ thing, members }: { thing: string; members?: Members }): JSX.Element | null {
  if (!members?.total) return null;
  const unlisted = members.total - members.listed.length;
  return (
    <Fold summary={counted(members.total, thing)}>
      <ul class="city-members">
        {members.listed.map((member, index) => (
          <li key={index}>{member}</li>
        ))}
      </ul>
      {unlisted > 0 && <small>and {unlisted} more, such as lambdas</small>}
    </Fold>
  );
}

function HistoryFold({ history: { coChanges, strongest } }: { history: History }): JSX.Element {
  return (
    <div class="city-fan together">
      <Fold summary={`Changes with ${counted(coChanges, "building")}`}>
        {strongest.map(({ id, name, support }, index) => (
          <Button key={index} look="row" label={name} onClick={() => goTo(id)}>
            <small>{support}</small>
          </Button>
        ))}
        {coChanges > strongest.length && <small>and {coChanges - strongest.length} more</small>}
      </Fold>
    </div>
  );
}

function historyFacts({ owner, history }: CardBody): { label: string; value: string }[] {
  return [
    ...(owner ? [{ label: "Owner", value: `${owner.name}, ${Math.round(100 * owner.share)}%` }] : []),
    ...(history
      ? [
          { label: "Added", value: `tick ${history.firstTick}` },
          { label: history.deleted ? "Deleted" : "Last changed", value: `tick ${history.lastTick}` },
        ]
      : []),
  ];
}

function CardContents({ card, status }: Props & { card: CardBody }): JSX.Element {
  const { district, buildings = 0, districts = 0 } = card;
  const contents = [
    { label: "Buildings", value: buildings.toLocaleString("en") },
    { label: "Nested districts", value: districts.toLocaleString("en") },
  ];
  return (
    <>
      <p class="quiet">
        {[kindWords(card), card.role].filter(Boolean).join(", ")}
        {district && " in "}
        {district && (
          <button type="button" class="city-link" onClick={() => goTo(district.id)}>
            {district.name}
          </button>
        )}
      </p>
      <Facts facts={card.building ? [...metricFacts(card), ...historyFacts(card)] : contents} />
      <SourceLink source={card.source} />
      <div>
        {card.history && <HistoryFold history={card.history} />}
        {!status.replay && <FanFold card={card} layer="fanIn" status={status} />}
        {!status.replay && <FanFold card={card} layer="fanOut" status={status} />}
        <MemberFold thing="attribute" members={card.attributes} />
        <MemberFold thing="operation" members={card.operations} />
      </div>
    </>
  );
}

/** Not a Sheet, since it stays beside the navigator and leaves the keys with the picture. */
export function Card({ status }: Props): JSX.Element | null {
  const { selection } = status;
  const query = selection?.inCity === true && { ...filesQuery(status), id: selection.id };
  const { body, error } = useAnswer<CardBody>("api/city/card", query);
  const sheet = openSheet.value;
  if (!selection?.inCity || (sheet !== undefined && sheet !== "navigator") || status.layers?.panels === false) return null;
  const steering = session.steering.value;
  return (
    <section class={`sheet at-right city-card ${sheet ? "beside" : ""}`} aria-label="Selection">
      <div class="sheet-head">
        <h2 aria-live="polite">{selection.name}</h2>
        {selection.node !== undefined && !sheet && (
          <Button look="icon" icon={icons.list} label="Open in the navigator" onClick={() => (openSheet.value = "navigator")} />
        )}
        {steering && <Button look="icon" icon={icons.crosshair} label="Frame it" onClick={() => session.command("frame")} />}
        {steering && <Button look="icon" icon={icons.close} label="Clear the selection" onClick={() => session.command("select", "")} />}
      </div>
      <div class="sheet-body">
        <Problem text={error} />
        {body && <CardContents key={body.id} card={body} status={status} />}
        {!sheet && <Disagreement />}
      </div>
    </section>
  );
}
