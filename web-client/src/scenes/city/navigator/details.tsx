import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Section } from "../../../ui/widgets";
import { kindWords, type Source, SourceLink } from "../parts";
import { type NodeBrief, NodeButton, Paged } from "./nodes";

interface RoleCount {
  role: string;
  count: number;
}

export interface NodeDetails extends NodeBrief {
  path: NodeBrief[];
  signature?: string;
  source?: Source;
  incoming: RoleCount[];
  outgoing: RoleCount[];
}

interface Row {
  from: NodeBrief;
  to: NodeBrief;
  member?: string;
  toMember?: string;
  detail?: string;
  provenance: string;
  source?: Source;
}

type Direction = "incoming" | "outgoing";

/** "returnType" reads "return type". */
const roleWords = (role: string): string => role.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

function RowItem({ row, direction }: { row: Row; direction: Direction }): JSX.Element {
  const members = (row.member ?? row.toMember) && `${row.member ?? row.from.name} → ${row.toMember ?? row.to.name}`;
  const words = [members, row.detail].filter(Boolean).join(" · ");
  return (
    <li class="city-row">
      <NodeButton node={direction === "incoming" ? row.from : row.to} />
      {row.provenance !== "declared" && <span class="city-badge">{row.provenance}</span>}
      {words && <small>{words}</small>}
      <SourceLink source={row.source} />
    </li>
  );
}

function Role({ node, direction, role, count }: RoleCount & { node: number; direction: Direction }): JSX.Element {
  const [open, setOpen] = useState(count <= 20);
  return (
    <details class="city-fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {roleWords(role)} <small>{count.toLocaleString("en")}</small>
      </summary>
      {open && (
        <ul>
          <Paged<Row> route="rows" query={{ node: String(node), direction, role }}>
            {(row) => <RowItem row={row} direction={direction} />}
          </Paged>
        </ul>
      )}
    </details>
  );
}

export function Details({ details }: { details: NodeDetails }): JSX.Element {
  const { node, fanIn, fanOut, instability } = details;
  const coupling = instability !== undefined && `fan-in ${fanIn} · fan-out ${fanOut} · instability ${instability.toFixed(2)}`;
  return (
    <section class="stack city-details" aria-label="Dependencies">
      <div>
        <strong>{details.signature ?? details.name}</strong>
        <small>{[kindWords(details), coupling].filter(Boolean).join(" · ")}</small>
        <SourceLink source={details.source} />
      </div>
      {(["incoming", "outgoing"] as const).map((direction) => (
        <Section key={direction} title={direction === "incoming" ? "Incoming" : "Outgoing"}>
          {details[direction].length === 0 && <small>None</small>}
          {details[direction].map((role) => (
            <Role key={`${node} ${role.role}`} node={node} direction={direction} {...role} />
          ))}
        </Section>
      ))}
    </section>
  );
}
