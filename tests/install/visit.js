// Usage: node tests/install/visit.js PORT [FILE.jpg]
// Takes the page, a snapshot, an H.264 stream, a clip and the almanac from a server on loopback, however it was installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { until } from "../e2e/harness/until.js";
import { Viewer } from "../e2e/harness/viewer.js";

const view = "sun/earth@15,20,12Mm;t=9233.00000jd;time:pause";

/** The grey of the middle pixel of each picture, as ffmpeg decodes them. */
function middles(format, input) {
  const options = `-v error -f ${format} -i - -vf format=gray,crop=1:1 -f rawvideo -`;
  return [...execFileSync("ffmpeg", options.split(" "), { input })];
}

export async function visit(server) {
  const page = await (await fetch(server.url)).text();
  assert.equal((await fetch(server.url + /assets\/main-\w+\.js/.exec(page)[0])).status, 200);
  assert.ok((await (await fetch(`${server.url}api/lessons`)).json()).lessons.length > 0);

  const snapshot = Buffer.from(await (await fetch(`${server.url}snapshot.jpg?view=${view}`)).arrayBuffer());
  const viewer = await Viewer.connect(server, { view, codecs: ["h264"] });
  const video = () => viewer.frames.filter(({ codec }) => codec === "h264").map(({ payload }) => payload);
  await until("ten frames of video", () => viewer.input("drag", { dx: 0.5, dy: 0 }) && video().length >= 10);
  viewer.close();

  const get = async (path) => Buffer.from(await (await fetch(server.url + path)).arrayBuffer());
  const clip = middles("mp4", await get(`clip.mp4?view=${view}&seconds=1&fps=10&width=160&height=90`));
  assert.equal(clip.length, 10);
  // NASA's catalogue has the greatest eclipse at 10:06:38 UT.
  const { events } = JSON.parse(await get("api/events?from=2027-07-01&to=2027-09-01&kinds=solar-eclipse"));
  assert.deepEqual(
    events.map(({ utc, type }) => [utc.slice(0, 16), type]),
    [["2027-08-02T10:06", "total"]],
  );

  // The Sahara at noon.
  const greys = [...middles("mjpeg", snapshot), ...middles("h264", Buffer.concat(video())), ...clip];
  assert.ok(greys.length > 10 && greys.every((grey) => grey > 60), `the middles are ${greys}`);
  return snapshot;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [port, file] = process.argv.slice(2);
  const snapshot = await visit({ url: `http://127.0.0.1:${Number(port)}/` });
  if (file) writeFileSync(file, snapshot);
  console.log("The page, a snapshot, a stream, a clip and the almanac are right.");
}
