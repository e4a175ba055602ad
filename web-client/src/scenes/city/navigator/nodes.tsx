import { type ComponentChildren, createContext, Fragment, type JSX } from "preact";
import { useContext, useState } from "preact/hooks";

import { useAnswer } from "../../../ui/hooks";
import { Problem } from "../../../ui/widgets";

/** A node, or with no navigator a district or a building. */
export interface Listed {
  node?: number;
  name: string;
  kind: string;
  category: string;
  external: boolean;
  /** Its parent's name. */
  within?: string;
  /** What the city shows for it. */
  id?: string;
}

export interface NodeBrief extends Listed {
  node: number;
  children: number;
  fanIn?: number;
  fanOut?: number;
  instability?: number;
}

export type Query = Record<string, string>;
export type Level = "module" | "type";

export const levels = [
  ["module", "Modules"],
  ["type", "Types"],
] as const;

interface Shared {
  /** Goes with every request: the files, and whether externals are listed. */
  query: Query;
  focus?: Pick<Listed, "node" | "id">;
  choose: (node: Listed) => void;
}

export const NavigatorContext = createContext<Shared>({ query: {}, choose: () => undefined });

const pageSize = 60;

interface PagedProps<Item> {
  route: string;
  query: Query;
  /** Draws one item, as an element of the list or table that this stands in. */
  children: (item: Item) => ComponentChildren;
  empty?: string;
  /** For a table: how many columns a note spans. */
  columns?: number;
  /** Shown after the loaded items while it is not among them. */
  pinned?: { item: Item; is: (other: Item) => boolean };
}

function Page<Item>(props: PagedProps<Item> & { offset: number }): JSX.Element {
  const { route, query, children, empty, columns, offset } = props;
  const [more, setMore] = useState(false);
  const paging = { offset: String(offset), limit: String(pageSize) };
  const { body, error } = useAnswer<{ total: number; items: Item[]; reported?: boolean }>(`api/navigator/${route}`, { ...query, ...paging });
  const note = (content: ComponentChildren): JSX.Element =>
    columns ? (
      <tr>
        <td colSpan={columns}>{content}</td>
      </tr>
    ) : (
      <li>{content}</li>
    );
  if (!body) return note(error ? <Problem text={error} /> : <small>Loading…</small>);
  if (body.reported === false) return note(<small>This file is too old to have that report. Make it again.</small>);

  const left = body.total - offset - body.items.length;
  const pinned = props.pinned && body.items.some(props.pinned.is) ? undefined : props.pinned;
  return (
    <>
      {body.items.map((item, index) => (
        <Fragment key={index}>{children(item)}</Fragment>
      ))}
      {body.total === 0 && empty && note(<small>{empty}</small>)}
      {left > 0 && more && <Page {...props} pinned={pinned} offset={offset + pageSize} />}
      {left > 0 && !more && note(
        <button type="button" class="city-link" onClick={() => setMore(true)}>
          Show more ({left.toLocaleString("en")} left)
        </button>,
      )}
      {left > 0 && !more && pinned && children(pinned.item)}
    </>
  );
}

/** A list that the server gives a page at a time. It starts again when its query changes. */
export function Paged<Item>(props: PagedProps<Item>): JSX.Element {
  const query = { ...useContext(NavigatorContext).query, ...props.query };
  return <Page key={JSON.stringify(query)} {...props} query={query} offset={0} />;
}

/** Qualified names start alike, so one that does not fit loses its start. */
const CutAtStart = ({ text }: { text: string }): JSX.Element => (
  <span class="city-cut-start">
    <bdi>{text}</bdi>
  </span>
);

/** Chooses a node. `placed` adds its parent's name, for lists in which names repeat. */
export function NodeButton({ node, placed }: { node: Listed; placed?: boolean }): JSX.Element {
  const { focus, choose } = useContext(NavigatorContext);
  const { name, within } = node;
  const isModule = node.category === "module";
  return (
    <button
      type="button"
      class={`city-node ${node.category} ${node.external ? "external" : ""}`}
      aria-current={node.node === undefined ? node.id === focus?.id : node.node === focus?.node}
      title={[node.external && "external", node.kind, node.id ?? name].filter(Boolean).join(" ")}
      onClick={() => choose(node)}
    >
      {isModule || /[./:].*[./:]/.test(name) ? <CutAtStart text={name} /> : <span>{name}</span>}
      {placed && within && !(isModule && name.startsWith(within)) && (
        <small>
          <span> in </span>
          <CutAtStart text={within} />
        </small>
      )}
    </button>
  );
}
