import type { JSX } from "preact";

import { PrintButton, type Printout } from "../../almanac/printing";
import { placeQuery } from "../../almanac/state";
import { type Night, NightList } from "../../almanac/tonight";
import { session } from "../../page";
import { request } from "../../ui/api";
import { groundAt, type Props } from "./status";
import { presentT } from "./time/shown";

/** The small hours belong to the evening before. */
const morningDays = 8 / 24;

/** From the Earth, the whole sky at this time; a chart of a part of it, or from elsewhere, as it is on the screen. */
export function PrintChart({ status }: Props): JSX.Element | null {
  const at = groundAt(status);
  if (!at && !status.chart) return null;
  const printout = async (): Promise<Printout> => {
    const t = presentT(status);
    const chart: Printout["chart"] =
      !at || (status.chart && status.projection !== "stereographic") ? { view: (await session.links()).fixed } : { view: `earth@${at}`, t: `${t}jd`, style: "chart" };
    const night = at && (await request<Night>(session.url("api/tonight", { ...placeQuery(at), t: `${t - morningDays}jd` })));
    return { chart, list: night && <NightList night={night} /> };
  };
  return <PrintButton label={at ? "Print a chart, with the night's list" : "Print this chart"} printout={printout} />;
}
