// Run by scripts/bench.
import { readdirSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";

import { stolenMs, withServer } from "./measure.js";
import { isMissed, medians, table } from "./report.js";

// A part is { about, measure(options) }, which resolves with the figures of one run. `compare(medians)` adds figures
// made from those, `once` limits it to one run, and `extra` leaves it out unless it is named.
const files = readdirSync(new URL("parts", import.meta.url)).map((file) => import(`./parts/${file}`));
const parts = Object.assign({}, ...(await Promise.all(files)).map((file) => file.parts));

const usage = `scripts/bench [--runs 3] [--no-peers] [--city FILE] [PART...]

Measures the real binary over loopback at 1280x720, and prints the median of the runs beside each budget. The exit
code is 1 if a budget is missed. Run it while nothing else does. ORRERY_BINARY names another build.

${Object.entries(parts)
  .map(([name, { about, extra }]) => `  ${name.padEnd(10)} ${about}${extra ? " (only when named)" : ""}`)
  .join("\n")}`;

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        runs: { type: "string", default: "3" },
        "no-peers": { type: "boolean" },
        city: { type: "string" },
        help: { type: "boolean" },
      },
    });
    const unknown = positionals.find((name) => !Object.hasOwn(parts, name));
    if (unknown) throw new Error(`There is no part "${unknown}".`);
    if (!/^[1-9]\d*$/.test(values.runs)) throw new Error("--runs takes a whole number from 1.");
    const names = positionals.length ? positionals : Object.keys(parts).filter((name) => !parts[name].extra);
    return { ...values, names, runs: Number(values.runs), peers: !values["no-peers"] };
  } catch (error) {
    console.error(`${error.message}\n\n${usage}`);
    process.exit(2);
  }
}

async function measurePart(name, options) {
  const part = parts[name];
  const runs = [];
  while (runs.length < (part.once ? 1 : options.runs)) {
    console.error(`orrery: measuring ${name}, run ${runs.length + 1}`);
    runs.push(await part.measure(options));
  }
  const figures = medians(runs);
  return [...figures, ...(part.compare?.(figures) ?? [])];
}

// An ordinary exit ends the server that is being measured.
process.once("SIGTERM", () => process.exit(143));

const options = readArguments();
if (options.help) {
  console.log(usage);
} else {
  const start = { load: loadavg()[0], stolenMs: stolenMs(), ms: performance.now() };
  const { renderer } = await withServer((server) => server.json("healthz"));
  const figures = [];
  for (const name of options.names) {
    try {
      figures.push(...(await measurePart(name, options)));
    } catch (error) {
      console.error(error);
      figures.push({ name: `${name}: could not be measured`, value: NaN, unit: "", least: 0 });
    }
  }
  const stolen = (stolenMs() - start.stolenMs) / (performance.now() - start.ms) / cpus().length;
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}; ${renderer}`);
  console.log(`Load before the start: ${start.load}. Taken by the host: ${(100 * stolen).toFixed(1)}% of the cores.\n`);
  console.log(table(figures));
  process.exitCode = figures.some(isMissed) ? 1 : 0;
}
