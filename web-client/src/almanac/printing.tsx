// A chart of the sky on one page, and the night's list on the next.
import { type ComponentChildren, type JSX, render } from "preact";
import { useState } from "preact/hooks";

import { session } from "../page";
import { fetchOrRefuse, messageOf } from "../ui/api";
import { icons } from "../ui/icons";
import { Button, Problem } from "../ui/widgets";

/** At about 300 dots an inch it fills the width of A4 or US Letter. */
const chartSize = { width: "2200", height: "2800" };

export interface Printout {
  /** The snapshot's query. */
  chart: Record<string, string>;
  list?: ComponentChildren;
}

async function printOut({ chart, list }: Printout): Promise<void> {
  const answer = await fetchOrRefuse(session.url("snapshot.png", { ...chart, ...chartSize }));
  const src = URL.createObjectURL(await answer.blob());
  document.getElementById("printout")?.remove();
  const pages = document.body.appendChild(Object.assign(document.createElement("div"), { id: "printout" }));
  render(
    <>
      <img src={src} alt="A chart of the sky" />
      {list && <div class="almanac">{list}</div>}
    </>,
    pages,
  );
  await pages.querySelector("img")?.decode();
  const { classList } = document.documentElement;
  classList.add("printing");
  const clear = (): void => {
    classList.remove("printing");
    pages.remove();
    URL.revokeObjectURL(src);
  };
  addEventListener("afterprint", clear, { once: true });
  print();
}

export function PrintButton({ label, printout }: { label: string; printout: () => Promise<Printout> | Printout }): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const start = async (): Promise<void> => {
    setBusy(true);
    setProblem(undefined);
    try {
      await printOut(await printout());
    } catch (error) {
      setProblem(messageOf(error));
    }
    setBusy(false);
  };
  return (
    <>
      <Button look="filled" icon={icons.print} label={busy ? "Drawing…" : label} onClick={() => busy || void start()} />
      <Problem text={problem} />
    </>
  );
}
