// What H.264 costs in bits and loses in detail. The reference is the PNG snapshot of the same view, so what a moving
// frame leaves out (faint stars, fine filtering) counts as error too.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

import { Client, views } from "../client.js";
import { median, run, withFolder, withServer } from "../measure.js";

const frameCount = 120;
const sampled = [29, 59, 89, 119];
const lumaBytes = 1280 * 720;

/** Four seconds of a drag at 30 frames a second, one input to a frame however slow the machine is. */
async function record(server, view) {
  const client = await Client.open(server, { view: `${view};time:pause`, quality: "full" });
  const units = [];
  const links = [];
  while (units.length < frameCount) {
    client.dragStep(30);
    let frame;
    do frame = await client.next("frame");
    while (frame.seq < client.seq);
    // A machine that stalls for 200 ms gets a still in its place.
    if (frame.codec !== "h264") continue;
    if (sampled.includes(units.push(frame.payload) - 1)) {
      client.send({ type: "share" });
      links.push((await client.next("links")).fixed);
    }
  }
  client.close();
  return { stream: Buffer.concat(units), links };
}

/** Frames as 4:2:0, each starting with its luma. */
async function decoded(path, bytes) {
  await writeFile(path, bytes);
  const args = ["-v", "error", "-i", path, "-fps_mode", "passthrough", "-pix_fmt", "yuv420p", "-f", "rawvideo", "-"];
  return (await run("ffmpeg", args, { encoding: "buffer" })).stdout;
}

function psnrDb(luma, reference) {
  let squares = 0;
  for (let i = 0; i < lumaBytes; i++) squares += (luma[i] - reference[i]) ** 2;
  return 10 * Math.log10((255 ** 2 * lumaBytes) / squares);
}

async function figuresOf(server, folder, name, view) {
  const { stream, links } = await record(server, view);
  const frames = await decoded(join(folder, "drag.h264"), stream);
  const decibels = [];
  for (const [index, link] of links.entries()) {
    const png = await (await fetch(`${server.url}snapshot.png?view=${encodeURIComponent(link)}`)).arrayBuffer();
    const reference = await decoded(join(folder, "reference.png"), Buffer.from(png));
    decibels.push(psnrDb(frames.subarray(sampled[index] * lumaBytes * 1.5), reference));
  }
  return [
    {
      name: `H.264: ${name} at 30 fps`,
      value: (stream.length * 8 * 30) / frameCount / 1e6,
      unit: "Mbit/s",
      most: 3,
      aim: 2,
    },
    { name: "  luma PSNR against the snapshot", value: median(decibels), unit: "dB", least: 38 },
  ];
}

export const parts = {
  video: {
    about: "bit rate and PSNR of H.264",
    measure: () =>
      withServer((server) =>
        withFolder(async (folder) => {
          const figures = [];
          for (const [name, view] of Object.entries(views))
            figures.push(...(await figuresOf(server, folder, name, view)));
          return figures;
        }),
      ),
  },
};
