// Frame rates and delays while dragging.
import { fileURLToPath } from "node:url";

import { Client, views } from "../client.js";
import { median, quantile, run, withServer } from "../measure.js";

const moment = "t=9233.1234jd";
const otherViews = {
  Saturn: `sun/saturn@22,-12,216Mm;${moment}`,
  "low orbit": `sun/earth@15,-40,400km;${moment}`,
  "day sky": `earth/paris;${moment};look=180,15;fov=80deg`,
  sunset: "sun/earth@36.4,25.2,120m;t=2025-06-21T17:27:00Z;look=298,12",
  "night sky": "earth/paris;t=2025-01-15T22:00:00Z;look=180,30;fov=80deg",
  "whole sky": "earth/paris;t=2025-01-15T22:00:00Z;proj=stereographic",
  dome: `earth/paris;${moment};proj=fisheye;tilt=20`,
  "solar system": `sun@40,0,900Gm;${moment}`,
  "schematic system": `sun;scale=0;${moment}`,
  galaxy: `milkyway;${moment}`,
  "Mollweide globe": `globe/earth;${moment}`,
};

/**
 * The first two seconds load the maps and let automatic quality settle. At full quality the input is that of a 120 Hz
 * screen, since no more frames are drawn than inputs are sent.
 */
async function dragged(server, hello, seconds = 4) {
  const client = await Client.open(server, hello);
  const result = await client.drag(seconds, 2, hello.quality === "full" ? 120 : 60);
  client.close();
  return result;
}

const draggedAlone = (hello, seconds) => withServer((server) => dragged(server, hello, seconds));

function autoFigures(name, { fps, leastWidth }, least) {
  return [
    { name: `Dragging: ${name}, auto`, value: fps, unit: "fps", least: 29, aim: 60 },
    { name: "  its least width", value: leastWidth, unit: "px", least },
  ];
}

export const parts = {
  moon: {
    about: "the Moon at full quality, beside Stellarium",
    async measure({ peers }) {
      // For as long as the peer is watched.
      const { fps } = await draggedAlone({ view: views.Moon, quality: "full" }, 10);
      const ours = { name: "Dragging: Moon, full", value: fps, unit: "fps" };
      if (!peers) return [ours];
      const { stdout } = await run(fileURLToPath(new URL("../stellarium-fps", import.meta.url)), []);
      return [
        ours,
        { name: "  Stellarium, Xvfb and x264", value: Number(stdout.trim().split("\n").at(-1)), unit: "fps" },
      ];
    },
    compare: ([ours, peer]) =>
      peer
        ? [{ name: "  Orrery against Stellarium", value: ours.value / peer.value, unit: "x", least: 5, aim: 8 }]
        : [],
  },

  earth: {
    about: "the Earth at full quality",
    async measure() {
      const { fps } = await draggedAlone({ view: views.Earth, quality: "full" });
      return [{ name: "Dragging: Earth, full", value: fps, unit: "fps", least: 20, aim: 40 }];
    },
  },

  auto: {
    about: "both globes at automatic quality, and the delay from an input to its frame",
    async measure() {
      const figures = [];
      for (const [name, view] of Object.entries(views)) {
        const result = await draggedAlone({ view });
        figures.push(
          ...autoFigures(name, result, 960),
          { name: "  input to frame, median", value: median(result.delaysMs), unit: "ms", most: 60, aim: 25 },
          { name: "  input to frame, 95th percentile", value: quantile(result.delaysMs, 0.95), unit: "ms", most: 100 },
        );
      }
      return figures;
    },
  },

  views: {
    about: "other kinds of view at automatic quality",
    measure: () =>
      withServer(async (server) => {
        const figures = [];
        for (const [name, view] of Object.entries(otherViews)) {
          figures.push(...autoFigures(name, await dragged(server, { view }, 3), 640));
        }
        return figures;
      }),
  },

  sizes: {
    about: "the Earth at 720p, 1080p and 4K",
    extra: true,
    async measure() {
      const figures = [];
      for (const height of [720, 1080, 2160]) {
        for (const quality of ["full", "auto"]) {
          const { fps } = await draggedAlone({ view: views.Earth, width: (height * 16) / 9, height, quality });
          figures.push({ name: `Dragging: Earth, ${height} lines, ${quality}`, value: fps, unit: "fps" });
        }
      }
      return figures;
    },
  },
};
