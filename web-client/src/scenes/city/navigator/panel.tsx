import "./navigator.css";

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { useAnswer } from "../../../ui/hooks";
import { Choice, Problem } from "../../../ui/widgets";
import { Disagreement } from "../open-files";
import { type CityStatus, filesQuery, goTo, type Props } from "../status";
import { Coupling } from "./coupling";
import { Cycles } from "./cycles";
import { Details, type NodeDetails } from "./details";
import { type Listed, NavigatorContext, type Query } from "./nodes";
import { Search } from "./search";
import { Tree } from "./tree";

const tabs = [
  ["tree", "Tree"],
  ["coupling", "Coupling"],
  ["cycles", "Cycles"],
] as const;

const sharedQuery = (status: CityStatus): Query => ({ ...filesQuery(status), externals: status.layers?.externals === false ? "0" : "1" });

/** What is left of the navigator with only a city.json. */
export function CitySearch({ status }: Props): JSX.Element {
  const choose = ({ id = "" }: Listed): void => goTo(id);
  return (
    <NavigatorContext.Provider value={{ query: sharedQuery(status), focus: status.selection, choose }}>
      <div class="stack city-navigator">
        <Search>
          <small>Open this code's navigator.json too, for its tree, members, coupling and cycles.</small>
        </Search>
      </div>
    </NavigatorContext.Provider>
  );
}

export function Navigator({ status }: Props): JSX.Element {
  const { selection, cycle } = status;
  const [tab, setTab] = useState<(typeof tabs)[number][0]>(cycle && !selection ? "cycles" : "tree");
  // The focus can be finer than the selection: a method's building is its class's.
  const [focus, setFocus] = useState<{ node?: number; id?: string } | undefined>(selection);
  useEffect(() => setFocus((present) => (present?.id === selection?.id ? present : selection)), [selection?.id]);
  useEffect(() => {
    if (cycle && !selection) setTab("cycles");
  }, [cycle]);

  const query = sharedQuery(status);
  const choose = (node: Listed): void => {
    setFocus(node);
    if (node.id) goTo(node.id);
  };
  const asked = focus?.node !== undefined && { ...query, node: String(focus.node) };
  const { body: details, error } = useAnswer<NodeDetails>("api/navigator/node", asked);
  return (
    <NavigatorContext.Provider value={{ query, focus, choose }}>
      <div class="stack city-navigator">
        <Disagreement />
        <Choice label="Part" options={tabs} value={tab} onChange={setTab} />
        {tab === "tree" && <Tree path={details ? [...details.path, details] : []} halved={asked !== false} />}
        {tab === "tree" && details && <Details details={details} />}
        {tab === "coupling" && <Coupling />}
        {tab === "cycles" && <Cycles marked={cycle} />}
        <Problem text={error} />
      </div>
    </NavigatorContext.Provider>
  );
}
