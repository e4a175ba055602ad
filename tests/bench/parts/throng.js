// A whole class at the controls, and a whole school watching.
import { openClass, views } from "../client.js";
import { startLoad } from "../load.js";
import { cpuMs, withServer } from "../measure.js";
import { releasedProgram } from "../released.js";

const span = { warmUpS: 4, seconds: 6 };
const sum = (values) => values.reduce((a, b) => a + b, 0);
const least = (viewers, name) => Math.min(...viewers.map((viewer) => viewer[name]));

function thirtyDragging(program) {
  return withServer(
    async (server) => {
      const { viewers } = await (await startLoad(server, 30, span, "drag", views.Earth)).result;
      return { viewers, fps: sum(viewers.map(({ fps }) => fps)) };
    },
    [],
    { program },
  );
}

export const parts = {
  thirty: {
    about: "30 sessions that drag the Earth, beside the last release",
    async measure() {
      const before = await thirtyDragging(await releasedProgram());
      const { viewers, fps } = await thirtyDragging();
      return [
        { name: "30 dragging the Earth: frames in all", value: fps, unit: "fps", aim: 450 },
        { name: "  the last release", value: before.fps, unit: "fps" },
        { name: "  against that", value: fps / before.fps, unit: "x", least: 1.8 },
        { name: "  least width", value: least(viewers, "leastWidth"), unit: "px", least: 640 },
        { name: "  the slowest, of the mean", value: (30 * least(viewers, "fps")) / fps, unit: "", least: 0.75 },
        { name: "  cameras, for whoever got fewest", value: least(viewers, "camerasPerS"), unit: "a second", least: 50 },
      ];
    },
  },

  thousands: {
    about: "3,000 followers of a teacher who drags the Earth",
    measure: () =>
      withServer(async (server) => {
        const { teacher, code } = await openClass(server, { view: views.Earth, features: ["camera", "labels"] }, 0);
        const { result } = await startLoad(server, 3000, span, "follow", code);
        const [before, startMs] = [cpuMs(server), performance.now()];
        const { fps, leastWidth } = await teacher.drag(span.seconds + 0.3, span.warmUpS);
        const serverCores = (cpuMs(server) - before) / (performance.now() - startMs);
        const { viewers, cores } = await result;
        return [
          { name: "3,000 followers: the slowest", value: least(viewers, "fps"), unit: "fps", least: 25 },
          { name: "  the teacher", value: fps, unit: "fps" },
          { name: "  least width", value: leastWidth, unit: "px" },
          { name: "  the server", value: serverCores, unit: "cores" },
          { name: "  the load client", value: cores, unit: "cores", most: 0.5 },
        ];
      }),
  },
};
