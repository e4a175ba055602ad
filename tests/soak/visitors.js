// What the soak's visitors do. Each connects, behaves well or badly for some seconds, and leaves.
import { setTimeout as sleep } from "node:timers/promises";

import { Viewer } from "../e2e/harness/viewer.js";

export const views = [
  "earth", "moon", "saturn", "sun", "earth/paris;t=tonight", "sirius", "globe", "city", "m31", "halley", "phobos",
  "earth@46,8,40km;t=2025-07-01T09:00Z", "earth/paris;t=tonight;proj=fisheye", "earth/oslo;t=tonight;style=chart",
  "mars;trail=120d;from=earth;inset=moon", "sat:25544;t=2022-06-16", "lineup",
];

/** The routes beside the snapshots, as queries. Some of the visits to them are given up halfway. */
export const routes = {
  "api/observe": (random) => ({ target: random.pick(["mars", "m42", "ceres", "vega"]), at: place(random) }),
  "api/tonight": (random) => ({ at: place(random) }),
  "api/events": (random) => ({ from: `${random.between(2000, 2020)}-01-01`, to: "2021-01-01", kinds: "solar-eclipse" }),
  "events.ics": (random) => ({ from: "2027-01-01", to: "2027-02-01", at: place(random) }),
  "api/ground": (random) => ({ body: random.pick(["earth", "moon", "mars"]), lat: 46, lng: random.between(6, 9) }),
  "api/search": (random) => ({ q: random.pick(["eclipse", "Mond", "ngc 51", "paris"]), lang: random.pick(["de", "ja"]) }),
  "clip.mp4": (random) => ({ view: "moon;t=2025-01-14", seconds: 1, fps: 5, width: 2 * random.between(32, 80), height: 90 }),
};
const place = (random) => `${random.between(-89, 89)},${random.between(-179, 179)}`;

/** Park and Miller's generator, so that a seed gives the same choices again. */
export function seeded(seed) {
  let state = seed;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  next();
  return {
    between: (least, most) => least + Math.floor(next() * (most - least + 1)),
    pick: (items) => items[Math.floor(next() * items.length)],
  };
}

async function repeat(viewer, seconds, everyMs, act) {
  const end = performance.now() + seconds * 1000;
  while (performance.now() < end && viewer.closeCode === undefined) {
    act();
    await sleep(everyMs);
  }
}

const drag = (viewer, random) => viewer.input("drag", { dx: random.between(-9, 9), dy: random.between(-4, 4) });

const rubbish = [
  "",
  "not JSON",
  '{"type":"drag","seq":1,"dx":1e999,"dy":0}',
  '{"type":"zoom","seq":1,"factor":-1}',
  '{"type":"open","seq":1,"view":"nowhere@91,,;t=never"}',
  '{"type":"ack","frame":4294967295}',
  '{"type":"resize","width":0,"height":-1,"dpr":1}',
  '{"type":"recall"}',
  "[".repeat(5000),
  "x".repeat(40_000),
  Buffer.from([0, 255, 254, 1]),
];

const habits = {
  watch: (viewer, random) => repeat(viewer, random.between(5, 30), 500, () => {}),
  drag: (viewer, random) => repeat(viewer, random.between(1, 4), 50, () => drag(viewer, random)),
  fly: (viewer, random) => repeat(viewer, 2, 1000, () => viewer.input("open", { view: random.pick(views), fly: true })),
  resize: (viewer, random) =>
    repeat(viewer, 1, 100, () => {
      const [width, height] = [random.between(1, 640), random.between(1, 480)];
      viewer.send({ type: "resize", width, height, dpr: random.pick([1, 1.25, 2]) });
    }),
  async stall(viewer, random) {
    viewer.socket.pause();
    await repeat(viewer, random.between(3, 12), 200, () => drag(viewer, random));
    viewer.socket.resume();
  },
  async hide(viewer, random) {
    viewer.send({ type: "visibility", visible: false });
    await habits.watch(viewer, random);
    viewer.send({ type: "visibility", visible: true });
  },
  rubbish: (viewer, random) => repeat(viewer, 1, 200, () => viewer.socket.send(random.pick(rubbish))),
  answer: (viewer, random) =>
    repeat(viewer, 2, 500, () => {
      const asked = viewer.latest("question")?.question;
      viewer.send({ type: "answer", question: asked?.id ?? "none", answer: random.between(0, 3) });
    }),
  explore: async (viewer, random) => viewer.send({ type: "explore", on: random.pick([true, false]) }),
};

const farewells = {
  close: (viewer) => viewer.socket.close(),
  vanish: (viewer) => viewer.socket.terminate(),
  reset: (viewer) => viewer.socket._socket.resetAndDestroy(),
};

export const deeds = [...Object.keys(habits), ...Object.keys(farewells)];

/** A lone viewer, or with `seat` a teacher or pupil. `count` is told each deed. */
export async function visit(server, random, count, seat = {}) {
  const viewer = await Viewer.connect(server, {
    view: random.pick(views),
    codecs: random.pick([["h264", "jpeg"], ["jpeg"]]),
    features: random.pick([[], ["camera", "labels"]]),
    ...seat,
  });
  if (seat.token) {
    viewer.send({ type: "rules", mayExplore: true });
    const question = { id: `q${random.between(1, 9)}`, kind: "choice", text: "Which?", choices: ["New", "Full"] };
    viewer.send({ type: "ask", question });
  }
  const present = () => viewer.closeCode === undefined;
  for (const habit of ["watch", random.pick(Object.keys(habits)), random.pick(Object.keys(habits))]) {
    if (!present()) break;
    count(habit);
    await habits[habit](viewer, random);
  }
  if (present()) {
    const farewell = random.pick(Object.keys(farewells));
    count(farewell);
    farewells[farewell](viewer);
  }
  count("frames", viewer.frames.length);
  for (const { type, code } of viewer.messages) if (type === "error") count(`error ${code}`);
  await sleep(random.between(100, 1000));
}
