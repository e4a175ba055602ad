// The network layer's limits and timers, each just past its edge, on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { after, before, describe, test } from "node:test";

import WebSocket from "ws";

import { startServer } from "./harness/server.js";
import { until } from "./harness/until.js";
import { Viewer } from "./harness/viewer.js";

const lesson = JSON.stringify({ kind: "orrery.lesson/1", title: "Io", steps: [{ link: "io", caption: "" }] });
const last = "Connection: close\r\n\r\n";

/** A bare connection that keeps what it is sent in `text`. */
async function dial(server, localAddress) {
  const socket = Object.assign(connect({ host: "127.0.0.1", port: server.port, localAddress }), { text: "" });
  socket.setEncoding("latin1").on("data", (text) => (socket.text += text));
  socket.on("error", () => {});
  await once(socket, "connect");
  return socket;
}

/** The statuses that were answered, once the server has closed. */
async function statusesOf(socket) {
  await until("the server to close", () => socket.readableEnded || socket.destroyed);
  socket.destroy();
  return [...socket.text.matchAll(/HTTP\/1\.1 (\d+)/g)].map((match) => Number(match[1]));
}

async function exchange(server, bytes, localAddress) {
  const socket = await dial(server, localAddress);
  socket.write(bytes);
  return statusesOf(socket);
}

describe("requests", () => {
  let server, bystander;
  before(async () => {
    server = await startServer();
    bystander = await Viewer.connect(server, { view: "moon;t=9233.1234jd;time:pause" });
  });
  after(() => server.stop());

  const post = (headers, body) => `POST /api/lessons HTTP/1.1\r\n${headers}\r\n${last}${body}`;

  test("are answered in order on one connection, with no body for HEAD", async () => {
    const socket = await dial(server);
    socket.write(`HEAD /healthz HTTP/1.1\r\n\r\nGET /api/view?view=io HTTP/1.1\r\n\r\nGET /api/none HTTP/1.1\r\n${last}`);
    assert.deepEqual(await statusesOf(socket), [200, 200, 404]);
    assert.doesNotMatch(socket.text, /renderer/);
  });

  test("may have a head of 32,768 bytes", async () => {
    const head = (bytes, inTarget) => {
      const start = `GET /healthz?${"x".repeat(inTarget)} HTTP/1.1\r\nCookie: `;
      return `${start.padEnd(bytes - last.length - 2, "x")}\r\n${last}`;
    };
    for (const inTarget of [0, 16000]) {
      assert.deepEqual(await exchange(server, head(32768, inTarget)), [200]);
      assert.deepEqual(await exchange(server, head(32769, inTarget)), [431]);
    }
    assert.deepEqual(await exchange(server, `GET /${"x".repeat(100000)}`), [431]);
  });

  test("may have the body that their route takes, whole or in chunks", async () => {
    for (const [bytes, status] of [[256000, 200], [256001, 413]]) {
      const body = lesson.padEnd(bytes);
      assert.deepEqual(await exchange(server, post(`Content-Length: ${bytes}`, body)), [status]);
      const chunks = `1\r\n${body[0]}\r\n${(bytes - 1).toString(16)}\r\n${body.slice(1)}\r\n0\r\n\r\n`;
      assert.deepEqual(await exchange(server, post("Transfer-Encoding: chunked", chunks)), [status]);
    }
    assert.deepEqual(await exchange(server, "GET /healthz HTTP/1.1\r\nContent-Length: 1\r\n\r\nx"), [413]);
  });

  test("are told to continue only if their body will be taken", async () => {
    const expecting = (bytes) => `Expect: 100-continue\r\nContent-Length: ${bytes}`;
    assert.deepEqual(await exchange(server, post(expecting(lesson.length), lesson)), [100, 200]);
    assert.deepEqual(await exchange(server, post(expecting(10 ** 12), "")), [413]);
  });

  test("are refused when malformed, and nothing after them is read", async () => {
    const next = "GET /healthz HTTP/1.1\r\n\r\n";
    for (const start of [
      "\x16\x03\x01 not HTTP\r\n\r\n",
      "GET / HTTP/9.9\r\n\r\n",
      "POST /api/rooms HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
      "POST /api/rooms HTTP/1.1\r\nContent-Length: 0\r\nContent-Length: 5\r\n\r\n",
      "POST /api/rooms HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n",
      "POST /api/rooms HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
    ]) {
      assert.deepEqual(await exchange(server, start + next), [400], start);
    }
    assert.deepEqual(await exchange(server, `POST /none/here HTTP/1.1\r\nContent-Length: ${next.length}\r\n\r\n${next}`), [404]);
  });

  test("a WebSocket message may have 32,768 bytes", async () => {
    const viewer = await Viewer.connect(server);
    viewer.socket.send('{"type": "share"}'.padEnd(32768));
    await viewer.next("links");
    viewer.socket.send('{"type": "share"}'.padEnd(32769));
    assert.equal(await viewer.closed(), 1009);
  });

  test("a WebSocket from another site is refused, and the log says why", async () => {
    await assert.rejects(Viewer.connect(server, { headers: { Origin: "http://other.test" } }), /403/);
    await until("the reason in the log", () => /code=foreign_origin .*other\.test/.test(server.log()));
  });

  test("none of that disturbed another viewer", async () => {
    const seq = bystander.input("drag", { dx: 20, dy: 0 });
    await bystander.next("frame", (frame) => frame.seq === seq);
    bystander.close();
  });
});

describe("timers", () => {
  let server;
  before(async () => (server = await startServer({ args: ["--request-timeout", "1", "--ping-interval", "1"] })));
  after(() => server.stop());

  test("a request that is never finished is ended, however it trickles", async () => {
    const [silent, head, body] = await Promise.all([dial(server), dial(server), dial(server)]);
    head.write("GET / HTTP/1.1\r\nCookie: ");
    body.write("POST /api/lessons HTTP/1.1\r\nContent-Length: 100000\r\n\r\n");
    const trickle = setInterval(() => [head, body].forEach((socket) => socket.writable && socket.write("x")), 100);
    const statuses = await Promise.all([silent, head, body].map(statusesOf)).finally(() => clearInterval(trickle));
    assert.deepEqual(statuses, [[], [408], [408]]);
  });

  test("a still viewer is kept by pings, and a mute one is dropped", async () => {
    const view = "moon;t=9233.1234jd;time:pause";
    const still = await Viewer.connect(server, { view });
    let pings = 0;
    still.socket.on("ping", () => pings++);
    const mute = new Viewer(new WebSocket(still.socket.url, { autoPong: false }), true);
    await once(mute.socket, "open");
    mute.send({ type: "hello", protocol: 1, width: 64, height: 64, dpr: 1, codecs: ["jpeg"], view });
    assert.equal(await mute.closed(), 1006);
    await until("three pings", () => pings >= 3);
    assert.equal((await server.json("healthz")).viewers, 1);
    still.close();
  });
});

test("connections are limited for each address and in all", async (t) => {
  const server = await startServer({ args: ["--max-connections", "3", "--max-connections-per-address", "2"] });
  t.after(() => server.stop());
  const ask = (from) => exchange(server, `GET /healthz HTTP/1.1\r\n${last}`, from);

  const held = [await dial(server, "127.0.0.2"), await dial(server, "127.0.0.2")];
  assert.deepEqual(await ask("127.0.0.2"), [429]);
  held.push(await dial(server, "127.0.0.3"));
  assert.deepEqual(await ask("127.0.0.4"), [503]);
  for (const socket of held) socket.destroy();
  await until("room again", async () => (await ask("127.0.0.2"))[0] === 200);
});

test("SIGTERM fails readiness, sends viewers on, finishes what is under way and exits", async (t) => {
  const server = await startServer({ args: ["--stop-delay", "2"] });
  t.after(() => server.stop());
  const viewer = await Viewer.connect(server);
  await viewer.next("frame");
  const [idle, uploading] = [await dial(server), await dial(server)];
  uploading.write(`POST /api/lessons HTTP/1.1\r\nContent-Length: ${lesson.length}\r\n\r\n`);

  const stopped = server.stop("SIGTERM");
  await until("the server to start stopping", () => /stopping/.test(server.log()));
  assert.deepEqual(await exchange(server, `GET /readyz HTTP/1.1\r\n${last}`), [503]);
  await viewer.next("reconnect");
  assert.equal(await viewer.closed(), 1012);
  assert.deepEqual(await statusesOf(idle), []);
  uploading.write(lesson);
  assert.deepEqual(await statusesOf(uploading), [200]);
  assert.equal(await stopped, 0);
});

test("frames do not wait for TCP's delayed acknowledgements, which would take 40 ms", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const view = "moon@0,0,3.3Mm;t=9233.1234jd;time:pause";
  const viewer = await Viewer.connect(server, { view, width: 640, height: 400, quality: "full" });
  t.after(() => viewer.close());
  for (let frames = 0; frames < 30; frames++) {
    const seq = viewer.input("drag", { dx: 1, dy: 0 });
    const { payload } = await viewer.next("frame", (frame) => frame.seq === seq);
    assert.ok(payload.length > 10_000, "a smaller frame would not be held back");
  }
  const metrics = await (await fetch(`${server.url}metrics`)).text();
  const within = (bound) => Number(metrics.split(`orrery_acknowledgement_seconds_bucket{le="${bound}"} `)[1].split("\n")[0]);
  assert.ok(within("0.01") > within("+Inf") / 2, `${within("0.01")} of ${within("+Inf")} took under 10 ms`);
});
