// The bundler lowers syntax only, so the type checker and the linter must refuse what the oldest browsers lack.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Linter } from "eslint";
import ts from "typescript";

import lintConfig from "../../eslint.config.js";

const pathOf = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

test("the type checker refuses newer functions of the language", () => {
  const { compilerOptions } = JSON.parse(readFileSync(pathOf("tsconfig.json"), "utf8"));
  const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, pathOf("."));
  const lines = ['"a".replaceAll("a", "b");', "[1].at(-1);", 'Object.hasOwn({}, "a");', "[1].findLast(Boolean);"];
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === "sample.ts" ? lines.join("\n") : readFile(name));
  const refused = ts
    .createProgram(["sample.ts"], options, host)
    .getSemanticDiagnostics()
    .map(({ file, start }) => lines[file.getLineAndCharacterOfPosition(start).line]);
  assert.deepEqual(refused, lines.slice(1));
});

test("the linter refuses newer functions of the browser, and newer patterns", () => {
  const rules = Object.fromEntries(
    lintConfig.flatMap((part) => Object.entries(part.rules ?? {})).filter(([name]) => name.startsWith("no-restricted-")),
  );
  const faults = (code) => new Linter().verify(code, { rules }).length;
  for (const code of ["structuredClone(1)", "AbortSignal.timeout(1)", "box.showModal()", "/(?<=a)b/"])
    assert.equal(faults(code), 1, code);
  assert.equal(faults("new AbortController().abort(/(?<name>a)/)"), 0);
});

test("no style sheet relies on what the bundler cannot lower", () => {
  const sheets = readdirSync(pathOf("web-client/src"), { recursive: true }).filter((name) => name.endsWith(".css"));
  assert.ok(sheets.length > 0);
  const newer = /:has\(|@container|@layer|color-mix\(|subgrid/;
  assert.deepEqual(sheets.filter((name) => newer.test(readFileSync(pathOf(`web-client/src/${name}`), "utf8"))), []);
});
