import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { icons } from "../../../ui/icons";
import { Icon } from "../../../ui/widgets";
import { type NodeBrief, NodeButton, Paged } from "./nodes";
import { Search } from "./search";

/** `path` leads from one of these children down to the focused node. */
function Branches({ parent, path }: { parent?: number; path: NodeBrief[] }): JSX.Element {
  const [next] = path;
  return (
    <ul>
      <Paged<NodeBrief> route="tree" query={parent === undefined ? {} : { node: String(parent) }} pinned={next && { item: next, is: ({ node }) => node === next.node }}>
        {(node) => <Branch key={node.node} node={node} path={node.node === next?.node ? path : []} root={parent === undefined} />}
      </Paged>
    </ul>
  );
}

function Branch({ node, path, root }: { node: NodeBrief; path: NodeBrief[]; root: boolean }): JSX.Element {
  const [open, setOpen] = useState(root && node.node === 0);
  const row = useRef<HTMLDivElement>(null);
  const focus = path[path.length - 1]?.node;
  useEffect(() => {
    if (path.length > 1) setOpen(true);
    if (path.length === 1) row.current?.scrollIntoView({ block: "nearest" });
  }, [focus]);
  return (
    <li>
      <div class="city-branch" ref={row}>
        {node.children > 0 && (
          <button type="button" class="city-twisty" aria-label={`Contents of ${node.name}`} aria-expanded={open} onClick={() => setOpen(!open)}>
            <Icon path={open ? icons.down : icons.right} />
          </button>
        )}
        <NodeButton node={node} />
      </div>
      {open && node.children > 0 && <Branches parent={node.node} path={path.slice(1)} />}
    </li>
  );
}

export function Tree({ path, halved }: { path: NodeBrief[]; halved: boolean }): JSX.Element {
  return (
    <Search halved={halved}>
      <Branches path={path} />
    </Search>
  );
}
