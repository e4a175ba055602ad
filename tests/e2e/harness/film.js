// Reads a clip with FFmpeg's own programs.
import { execFileSync } from "node:child_process";

const output = (program, args, input) => execFileSync(program, ["-v", "error", ...args], { input, maxBuffer: 2 ** 30 });

/** The video stream's properties, and when each frame is shown. */
export function probe(file) {
  const { streams, packets } = JSON.parse(output("ffprobe", ["-show_streams", "-show_packets", "-of", "json", file]));
  return { ...streams[0], times: packets.map(({ pts_time }) => Number(pts_time)).sort((a, b) => a - b) };
}

const asRgb = ["-sws_flags", "bicubic+accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"];

export const frameOf = (file, index) => output("ffmpeg", ["-i", file, "-vf", `select=eq(n\\,${index})`, "-frames:v", "1", ...asRgb]);

export async function snapshotOf(server, query) {
  const png = await (await fetch(`${server.url}snapshot.png?${new URLSearchParams(query)}`)).arrayBuffer();
  return output("ffmpeg", ["-i", "-", ...asRgb], Buffer.from(png));
}

/** Over red, green and blue. */
export function psnrDb(a, b) {
  return 10 * Math.log10((255 ** 2 * a.length) / a.reduce((sum, level, index) => sum + (level - b[index]) ** 2, 0));
}
