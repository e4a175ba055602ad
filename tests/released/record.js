// Usage: node tests/released/record.js
// Has the last release write tests/released/stored and answers.json. It needs Debian's libfaketime.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";

import { releasedProgram } from "../bench/released.js";
import { startServer } from "../e2e/harness/server.js";
import { outlineOf, requests, stored, typedLinks } from "./requests.js";

const program = await releasedProgram();
const save = (file, value) => writeFileSync(file, `${JSON.stringify(value, null, 1)}\n`);

const plain = await startServer({ program });
for (const { name } of (await plain.json("api/lessons")).lessons) {
  save(`${stored}/data/lessons/kept-${name}.json`, await plain.json(`api/lessons/${name}`));
}
await plain.stop();

// A class's token lasts twelve hours, so this one is made in the far future.
rmSync(`${stored}/state`, { recursive: true, force: true });
const server = await startServer({
  program,
  args: ["--data", `${stored}/data`, "--state-dir", `${stored}/state`],
  env: {
    ORRERY_SECRET: "",
    LD_PRELOAD: "/usr/$LIB/faketime/libfaketime.so.1",
    FAKETIME: "+70y",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
  },
});
const { code, token } = await (await fetch(`${server.url}api/rooms`, { method: "POST" })).json();
const views = [];
for (const typed of typedLinks) {
  const { link, utc, camera } = await server.json("api/view", { view: typed });
  views.push({ typed, link, utc, camera });
}
const answers = {};
for (const request of requests) answers[request] = await outlineOf(server, request);
await server.stop();

const flagsOf = (command) => [...new Set(execFileSync(program, [command, "--help"], { encoding: "utf8" }).match(/--[a-z-]+/g))];
const flags = Object.fromEntries(["serve", "snapshot", "health"].map((command) => [command, flagsOf(command)]));
save(`${stored}/../answers.json`, { room: { code, token }, views, answers, flags });
