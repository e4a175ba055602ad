import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { session } from "../../../page";
import { Choice } from "../../../ui/widgets";
import { counted } from "../status";
import { type Level, levels, type NodeBrief, NodeButton, Paged } from "./nodes";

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

/** `marked` is the view's cycle. A follower can unfold another without marking it. */
export function Cycles({ marked }: { marked?: string }): JSX.Element {
  const [level, setLevel] = useState<Level>(marked?.startsWith("type") ? "type" : "module");
  const [unfolded, setUnfolded] = useState(marked);
  useEffect(() => setUnfolded(marked), [marked]);
  const choose = (cycle: string): void => {
    const next = cycle === unfolded ? undefined : cycle;
    setUnfolded(next);
    session.command("cycle", next ?? "");
  };
  return (
    <>
      <Choice label="Level" options={levels} value={level} onChange={setLevel} />
      <ul class="stack">
        <Paged<Cycle> route="cycles" query={{ level }} empty="There are no cycles at this level.">
          {(cycle) => (
            <li>
              <button type="button" class="button row-look" aria-expanded={cycle.cycle === unfolded} onClick={() => choose(cycle.cycle)}>
                <span class="two-lines">
                  <span>{cycle.names.join(", ") + (cycle.members > cycle.names.length ? "…" : "")}</span>
                  <small>
                    {counted(cycle.members, "member")} · weight {cycle.weight.toLocaleString("en")} ·{" "}
                    {Math.round(cycle.tangle * 100)}% tangled · {counted(cycle.cuts, "cut")}
                  </small>
                </span>
              </button>
              {cycle.cycle === unfolded && <Contents cycle={cycle} />}
            </li>
          )}
        </Paged>
      </ul>
    </>
  );
}
