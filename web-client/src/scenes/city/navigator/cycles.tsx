import type { JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";

import { session } from "../../../page";
import { useAnswer } from "../../../ui/hooks";
import { Choice } from "../../../ui/widgets";
import { counted } from "../status";
import { type Level, levels, NavigatorContext, type NodeBrief, NodeButton, Paged } from "./nodes";

interface Cycle {
  cycle: string;
  members: number;
  names: string[];
  links: number;
  cuts: number;
  weight: number;
  tangle: number;
}

interface CycleLink {
  from: NodeBrief;
  to: NodeBrief;
  count: number;
  inferred: boolean;
  cut: boolean;
}

function Contents({ cycle: { cycle, members, links } }: { cycle: Cycle }): JSX.Element {
  return (
    <>
      <details class="city-fold">
        <summary>{counted(members, "member")}</summary>
        <ul>
          <Paged<NodeBrief> route="cycle/members" query={{ cycle }}>
            {(node) => (
              <li>
                <NodeButton node={node} placed />
              </li>
            )}
          </Paged>
        </ul>
      </details>
      <details class="city-fold" open>
        <summary>{counted(links, "link")}, the proposed cuts first</summary>
        <ul>
          <Paged<CycleLink> route="cycle/links" query={{ cycle }}>
            {({ from, to, count, inferred, cut }) => (
              <li class="city-row">
                <NodeButton node={from} placed /> → <NodeButton node={to} placed />
                {count > 1 && <span class="quiet">×{count}</span>}
                {inferred && <span class="city-badge">inferred</span>}
                {cut && <span class="city-badge cut">cut</span>}
              </li>
            )}
          </Paged>
        </ul>
      </details>
    </>
  );
}

/** Cuts the parts that all these qualified names begin with, but leaves each its last two. */
function withoutSharedStart(names: string[]): string[] {
  const parted = names.map((name) => name.match(/[./:]*[^./:]+/g) ?? []);
  let shared = 0;
  while (parted.length > 0 && parted.every((parts) => shared < parts.length - 2 && parts[shared] === parted[0]?.[shared])) shared++;
  return shared > 0 ? parted.map((parts) => parts.slice(shared).join("").replace(/^[./:]+/, "…")) : names;
}

const levelOf = (cycle: string): Level => (cycle.startsWith("type") ? "type" : "module");
const rankOf = (cycle: string): number => Number(cycle.split("-")[1]);

function CycleItem({ cycle, open, toggle }: { cycle: Cycle; open: boolean; toggle: () => void }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (open) button.current?.scrollIntoView({ block: "start" });
  }, [open]);
  return (
    <li>
      <button type="button" class="button row-look" ref={button} aria-expanded={open} onClick={toggle}>
        <span class="quiet">{rankOf(cycle.cycle)}</span>
        <span class="two-lines">
          <span>{withoutSharedStart(cycle.names).join(", ") + (cycle.members > cycle.names.length ? "…" : "")}</span>
          <small>
            {counted(cycle.members, "member")} · weight {cycle.weight.toLocaleString("en")} ·{" "}
            {Math.round(cycle.tangle * 100)}% tangled · {counted(cycle.cuts, "cut")}
          </small>
        </span>
      </button>
      {open && <Contents cycle={cycle} />}
    </li>
  );
}

/** `marked` is the view's cycle. A follower can unfold another without marking it. */
export function Cycles({ marked }: { marked?: string }): JSX.Element {
  const [level, setLevel] = useState(levelOf(marked ?? ""));
  const [unfolded, setUnfolded] = useState(marked);
  useEffect(() => {
    setUnfolded(marked);
    if (marked) setLevel(levelOf(marked));
  }, [marked]);
  const toggle = (cycle: string): void => {
    const next = cycle === unfolded ? undefined : cycle;
    setUnfolded(next);
    session.command("cycle", next ?? "");
  };

  // It may lie far beyond the pages that are loaded.
  const { query } = useContext(NavigatorContext);
  const asked = marked !== undefined && levelOf(marked) === level && { ...query, level, offset: String(rankOf(marked) - 1), limit: "1" };
  const item = useAnswer<{ items: Cycle[] }>("api/navigator/cycles", asked).body?.items.find(({ cycle }) => cycle === marked);
  const pinned = item && { item, is: ({ cycle }: Cycle) => cycle === marked };
  return (
    <>
      <Choice label="Level" options={levels} value={level} onChange={setLevel} />
      <ul class="stack">
        <Paged<Cycle> route="cycles" query={{ level }} pinned={pinned} empty="There are no cycles at this level.">
          {(cycle) => <CycleItem key={cycle.cycle} cycle={cycle} open={cycle.cycle === unfolded} toggle={() => toggle(cycle.cycle)} />}
        </Paged>
      </ul>
    </>
  );
}
