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

const { outputFiles, metafile } = await build({
  entryPoints: ["main.ts", "icon.svg"].map((name) => join(source, name)),
  outdir: assets,
  entryNames: "[name]-[hash]",
  loader: { ".svg": "copy", ".glsl": "text", ".jpg": "file" },
  // Only syntax is lowered to these. `lib` in tsconfig.json and the rules in eslint.config.js refuse newer functions.
  target: ["chrome88", "firefox85", "safari15"],
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  write: false,
  metafile: true,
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
// Naming the entry's chunks in the page saves a round trip before the first frame.
const preloads = Object.values(metafile.outputs)
  .find(({ entryPoint }) => entryPoint?.endsWith("main.ts"))
  .imports.filter(({ kind }) => kind === "import-statement")
  .map(({ path }) => `  <link rel="modulepreload" href="assets/${basename(path)}">\n  `);
const page = readFileSync(join(source, "index.html"), "utf8")
  .replace(/(?<="assets\/)[^"]+/g, (name) => hashedNames.get(name))
  .replace("</head>", `${preloads.join("")}</head>`);
write(join(web, "index.html"), page);
