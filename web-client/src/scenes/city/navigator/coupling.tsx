import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Choice } from "../../../ui/widgets";
import { type Level, levels, type NodeBrief, NodeButton, Paged } from "./nodes";

const columns = [
  ["name", "Name"],
  ["fanIn", "Fan-in"],
  ["fanOut", "Fan-out"],
  ["instability", "Instability"],
] as const;

type Order = "ascending" | "descending";

export function Coupling(): JSX.Element {
  const [level, setLevel] = useState<Level>("module");
  const [filter, setFilter] = useState("");
  const [[sort, order], setSorting] = useState<[string, Order]>(["fanIn", "descending"]);
  const sortBy = (column: string): void => {
    const ascends = column === sort ? order === "descending" : column === "name";
    setSorting([column, ascends ? "ascending" : "descending"]);
  };
  return (
    <>
      <div class="halves">
        <Choice label="Level" options={levels} value={level} onChange={setLevel} />
        <input type="search" aria-label="Filter by name" placeholder="Filter" value={filter} onInput={(event) => setFilter(event.currentTarget.value)} />
      </div>
      <table class="city-table">
        <thead>
          <tr>
            {columns.map(([column, title]) => (
              <th key={column} scope="col" aria-sort={column === sort ? order : undefined}>
                <button type="button" onClick={() => sortBy(column)}>
                  {title}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Paged<NodeBrief> route="coupling" query={{ level, sort, order, q: filter }} columns={columns.length} empty="Nothing to list.">
            {(node) => (
              <tr>
                <td>
                  <NodeButton node={node} placed />
                </td>
                <td>{node.fanIn}</td>
                <td>{node.fanOut}</td>
                <td>{node.instability?.toFixed(2)}</td>
              </tr>
            )}
          </Paged>
        </tbody>
      </table>
    </>
  );
}
