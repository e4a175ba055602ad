// The real server's answers, held to its own OpenAPI description and to what the docs show.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import Ajv from "ajv";

import { startServer } from "./harness/server.js";

describe("HTTP", () => {
  let server, description;
  before(async () => {
    server = await startServer();
    description = await server.json("openapi.json");
  });
  after(() => server.stop());

  const resolved = (part) => part.$ref?.split("/").slice(1).reduce((at, key) => at[key], description) ?? part;

  async function assertDescribed(operation, response, what) {
    const listed = operation.responses[response.status] ?? (response.status >= 400 && operation.responses.default);
    assert.ok(listed, `${what} answered ${response.status}`);
    const { content } = resolved(listed);
    if (!content) return;
    const type = response.headers.get("content-type").split(";")[0];
    assert.ok(content[type], `${what} answered with ${type}`);
    if (!content[type].schema) return;
    const ajv = new Ajv();
    const valid = ajv.validate({ ...content[type].schema, components: description.components }, await response.json());
    assert.ok(valid, `${what}: ${ajv.errorsText()}`);
  }

  test("each described route answers its example as described", async () => {
    const page = await (await fetch(server.url)).text();
    const examples = { "/assets/{name}": /assets\/([^"]+\.js)/.exec(page)[1] };
    for (const [path, operations] of Object.entries(description.paths)) {
      for (const [method, operation] of Object.entries(operations)) {
        const parameters = (operation.parameters ?? []).map(resolved);
        const name = examples[path] ?? parameters.find((each) => each.in === "path")?.example;
        const query = parameters.filter((each) => each.in === "query" && "example" in each);
        const url = `${server.url}${path.slice(1).replace("{name}", name)}?${new URLSearchParams(query.map((each) => [each.name, each.example]))}`;
        const body = JSON.stringify(operation.requestBody?.content["application/json"]?.example);
        const response = await fetch(url, { method, body, redirect: "manual" });
        assert.ok(operation.responses[response.status], `${method} ${url} answered ${response.status}`);
        await assertDescribed(operation, response, `${method} ${path}`);
        if (method !== "get") continue;
        const head = await fetch(url, { method: "HEAD", redirect: "manual" });
        assert.equal(head.status, response.status, `HEAD ${path}`);
      }
    }
  });

  test("each route that the server has is described", async () => {
    const metrics = await (await fetch(`${server.url}metrics`)).text();
    const routes = new Set([...metrics.matchAll(/^orrery_http_requests_total\{route="(\/[^"]*)"/gm)].map((match) => match[1]));
    assert.deepEqual([...routes].sort(), Object.keys(description.paths).sort());
  });

  test("refusals are described problems that any origin may read", async () => {
    for (const [path, query, status, cause] of [
      ["/snapshot.png", "width=4097", 400, /width/],
      ["/snapshot.jpg", "view=mars;t=soon", 400, /soon/],
      ["/api/view", "view=krypton", 404, /krypton/],
    ]) {
      const response = await fetch(`${server.url}${path.slice(1)}?${query}`);
      assert.equal(response.status, status);
      assert.equal(response.headers.get("access-control-allow-origin"), "*");
      assert.match((await response.clone().json()).detail, cause);
      await assertDescribed(description.paths[path].get, response, path);
    }
  });

  test("a snapshot has the size that was asked for, and HEAD and 304 agree with it", async () => {
    const url = `${server.url}snapshot.png?view=moon;t=9233.1234jd&width=333&height=1`;
    const response = await fetch(url);
    const png = Buffer.from(await response.arrayBuffer());
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 333, 1]);
    assert.equal((await fetch(url, { method: "HEAD" })).headers.get("content-length"), String(png.length));
    assert.equal((await fetch(url, { headers: { "If-None-Match": response.headers.get("etag") } })).status, 304);
  });

  test("the addresses in docs/http.md work as typed", async () => {
    const manual = readFileSync(new URL("../../docs/http.md", import.meta.url), "utf8");
    const targets = [...manual.matchAll(/curl (?:-o \S+ )?'http:\/\/localhost:4177\/([^']+)'/g)].map((match) => match[1]);
    assert.ok(targets.length >= 3);
    for (const target of targets) assert.equal((await fetch(server.url + target)).status, 200, target);
  });
});
