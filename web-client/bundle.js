// Usage: node bundle.js DIR. Writes DIR/index.html and the content-hashed DIR/assets/*, each also as .gz.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

if (process.argv.length !== 3) {
  console.error("usage: node bundle.js DIR");
  process.exit(2);
}
const source = fileURLToPath(new URL("src", import.meta.url));
const web = resolve(process.argv[2]);
const assets = join(web, "assets");

const { outputFiles } = await build({
  entryPoints: ["main.ts", "icon.svg"].map((name) => join(source, name)),
  outdir: assets,
  entryNames: "[name]-[hash]",
  loader: { ".svg": "copy" },
  target: ["chrome87", "firefox85", "safari15"],
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  write: false,
  logLevel: "warning",
});

function write(path, contents) {
  writeFileSync(path, contents);
  writeFileSync(`${path}.gz`, gzipSync(contents, { level: 9 }));
}

// The entry's style sheet holds every rule, so the chunks' own sheets are never asked for.
const files = outputFiles.filter(({ path }) => !path.endsWith(".css") || basename(path).startsWith("main-"));
rmSync(assets, { recursive: true, force: true });
mkdirSync(assets, { recursive: true });
for (const { path, contents } of files) write(path, contents);

const hashedNames = new Map(files.map(({ path }) => [basename(path).replace(/-\w+\./, "."), basename(path)]));
const page = readFileSync(join(source, "index.html"), "utf8");
write(join(web, "index.html"), page.replace(/(?<="assets\/)[^"]+/g, (name) => hashedNames.get(name)));
