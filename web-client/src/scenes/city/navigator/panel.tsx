import "./navigator.css";

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { useAnswer } from "../../../ui/hooks";
import { Choice, Problem } from "../../../ui/widgets";
import { filesQuery, goTo, type Props } from "../status";
import { Coupling } from "./coupling";
import { Cycles } from "./cycles";
import { Details, type NodeDetails } from "./details";
import { NavigatorContext, type NodeBrief } from "./nodes";
import { Tree } from "./tree";

const tabs = [
  ["tree", "Tree"],
  ["coupling", "Coupling"],
  ["cycles", "Cycles"],
] as const;

export function Navigator({ status }: Props): JSX.Element {
  const { selection, cycle } = status;
  const [tab, setTab] = useState<(typeof tabs)[number][0]>(cycle && !selection ? "cycles" : "tree");
  // The focus can be finer than the selection: a method's building is its class's.
  const [focus, setFocus] = useState<{ node?: number; id?: string } | undefined>(selection);
  useEffect(() => setFocus((present) => (present?.id === selection?.id ? present : selection)), [selection?.id]);

  const query = { ...filesQuery(status), externals: status.layers?.externals === false ? "0" : "1" };
  const choose = (node: NodeBrief): void => {
    setFocus(node);
    if (node.id) goTo(node.id);
  };
  const asked = focus?.node !== undefined && { ...query, node: String(focus.node) };
  const { body: details, error } = useAnswer<NodeDetails>("api/navigator/node", asked);
  return (
    <NavigatorContext.Provider value={{ query, focus: focus?.node, choose }}>
      <div class="stack city-navigator">
        <Choice label="Part" options={tabs} value={tab} onChange={setTab} />
        {tab === "tree" && <Tree path={details ? [...details.path, details] : []} />}
        {tab === "tree" && details && <Details details={details} />}
        {tab === "coupling" && <Coupling />}
        {tab === "cycles" && <Cycles marked={cycle} />}
        <Problem text={error} />
      </div>
    </NavigatorContext.Provider>
  );
}
