// What a second view and the diagrams cost, as the time of a frame at full size while the clock runs.
import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "../client.js";
import { withServer } from "../measure.js";

const running = "t=2025-06-21T11:00Z;time:rate=1200";
const earth = "earth@10,20,14Mm";
const home = { target: "earth/london", keys: ["look=180,25", "fov=90deg", "sunPath=today"] };
const second = (how) => [`${how}=${home.target}`, ...home.keys.map((key) => `${how}.${key}`)].join(";");

/** The server's own seconds of drawing for each frame, since the frame rate has a ceiling. */
async function frameMs(server, view) {
  const totals = async () => {
    const metrics = await (await fetch(`${server.url}metrics`)).text();
    return ["sum", "count"].map((part) => Number(new RegExp(`^orrery_render_seconds_${part}\\S* (\\S+)`, "m").exec(metrics)[1]));
  };
  const client = await Client.open(server, { view: `${view};${running}`, quality: "full" });
  await sleep(1000);
  const before = await totals();
  await sleep(2000);
  const after = await totals();
  client.close();
  return (1000 * (after[0] - before[0])) / (after[1] - before[1]);
}

export const parts = {
  twoViews: {
    about: "two views at once, against one",
    measure: () =>
      withServer(async (server) => {
        // Each is measured next to what it is held against, since a shared machine's speed drifts.
        const inset = await frameMs(server, `${earth};${second("inset")}`);
        const one = await frameMs(server, earth);
        const beside = await frameMs(server, `${earth};${second("beside")}`);
        const other = await frameMs(server, [home.target, ...home.keys].join(";"));
        return [
          { name: "A frame: the Earth", value: one, unit: "ms" },
          { name: "A frame: the Sun's path", value: other, unit: "ms" },
          { name: "  side by side, against their mean", value: beside / ((one + other) / 2), unit: "x", most: 1.5 },
          { name: "  as an inset, against the Earth", value: inset / one, unit: "x", most: 1.5 },
        ];
      }),
  },
};
