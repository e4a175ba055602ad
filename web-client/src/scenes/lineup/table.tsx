import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../../page";
import { icons } from "../../ui/icons";
import { Button } from "../../ui/widgets";
import type { Member, Props } from "./status";

function sorted(members: Member[], sort: string): Member[] {
  const sign = sort.startsWith("-") ? -1 : 1;
  const rank = ({ figures }: Member): number => sign * (figures[sort.replace("-", "")]?.value ?? sign * Number.MAX_VALUE);
  return [...members].sort((a, b) => rank(a) - rank(b));
}

/** Whoever steers sorts the picture with it, and a follower only the table. */
export function Table({ status: { members, columns, sort: shared } }: Props): JSX.Element {
  const [own, setOwn] = useState<string>();
  const steering = session.steering.value;
  const sort = steering ? shared : (own ?? shared);
  const sortBy = (id: string): void => {
    const next = sort === id ? `-${id}` : id;
    if (steering) session.command("sort", next);
    else setOwn(next);
  };
  const known = columns.filter(({ id }) => members.some(({ figures }) => figures[id]));
  return (
    <div class="lineup-table" tabIndex={0} role="group" aria-label="Table">
      <table>
        <thead>
          <tr>
            <th scope="col">Name</th>
            {known.map(({ id, label }) => {
              const order = ({ [id]: "ascending", [`-${id}`]: "descending" } as const)[sort];
              const arrow = order && (order === "ascending" ? icons.up : icons.down);
              return (
                <th key={id} scope="col" aria-sort={order}>
                  <Button label={label} icon={arrow} onClick={() => sortBy(id)} />
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {sorted(members, sort).map(({ id, name, figures }) => (
            <tr key={id}>
              <th scope="row">{name}</th>
              {known.map((column) => (
                <td key={column.id}>{figures[column.id]?.words}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
