import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { type Listed, NodeButton, Paged } from "./nodes";

/** Its children show while the field is empty. */
export function Search({ halved, children }: { halved?: boolean; children: ComponentChildren }): JSX.Element {
  const [text, setText] = useState("");
  return (
    <>
      <input type="search" aria-label="Search the code" placeholder="Search by name or file" value={text} onInput={(event) => setText(event.currentTarget.value)} />
      <div class={`city-tree ${halved ? "halved" : ""}`}>
        {text.trim() ? (
          <ul>
            <Paged<Listed> route="search" query={{ q: text }} empty="Nothing has that in its name or its file's.">
              {(node) => (
                <li>
                  <NodeButton node={node} placed />
                </li>
              )}
            </Paged>
          </ul>
        ) : (
          children
        )}
      </div>
    </>
  );
}
