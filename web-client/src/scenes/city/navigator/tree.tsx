import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { icons } from "../../../ui/icons";
import { Icon } from "../../../ui/widgets";
import { type NodeBrief, NodeButton, Paged } from "./nodes";

/** `path` leads from one of these children down to the focused node. */
function Branches({ parent, path }: { parent?: number; path: NodeBrief[] }): JSX.Element {
  return (
    <ul>
      <Paged<NodeBrief> route="tree" query={parent === undefined ? {} : { node: String(parent) }} pinned={path[0]}>
        {(node) => <Branch key={node.node} node={node} path={node.node === path[0]?.node ? path : []} root={parent === undefined} />}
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

export function Tree({ path }: { path: NodeBrief[] }): JSX.Element {
  const [text, setText] = useState("");
  return (
    <>
      <input type="search" aria-label="Search the code" placeholder="Search by name" value={text} onInput={(event) => setText(event.currentTarget.value)} />
      <div class={`city-tree ${path.length > 0 ? "halved" : ""}`}>
        {text.trim() ? (
          <ul>
            <Paged<NodeBrief> route="search" query={{ q: text }} empty="Nothing has that in its name.">
              {(node) => (
                <li>
                  <NodeButton node={node} placed />
                </li>
              )}
            </Paged>
          </ul>
        ) : (
          <Branches path={path} />
        )}
      </div>
    </>
  );
}
