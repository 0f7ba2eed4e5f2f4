// Bundles and minifies the scripts and styles into static/dist/, which is committed so that running
// the site needs no Node.js. With --check it writes nothing, and fails if that folder is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix, resolve, sep } from "node:path";
import { build } from "esbuild";
import { ESBUILD_FLOOR } from "./floor/browsers.mjs";

const STATIC = resolve("static");
const DIST = resolve(STATIC, "dist");
const OPTIONS = {
  ...ESBUILD_FLOOR,
  absWorkingDir: STATIC,
  outdir: "dist",
  entryNames: "[name].[hash]",
  chunkNames: "[name].[hash]",
  assetNames: "[name].[hash]",
  loader: { ".svg": "file", ".png": "file" },
  charset: "utf8",
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
};
const MODULES = { format: "esm", splitting: true };

/**
 * The files in a folder of static/ and its subfolders, as one list for each folder.
 * @param {string} folder
 * @param {string} extension
 */
function byFolder(folder, extension) {
  const paths = readdirSync(resolve(STATIC, folder), { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => posix.join(folder, ...name.split(sep)))
    .sort();
  const folders = new Set(paths.map(posix.dirname));
  return [...folders].map((one) => paths.filter((path) => posix.dirname(path) === one));
}

// Each folder of pages is a build of its own, so its pages cannot change what another's download.
const builds = [
  ...byFolder("js/pages", ".js").map((entryPoints) => ({ entryPoints, ...MODULES })),
  ...byFolder("css", ".css").map((entryPoints) => ({ entryPoints })),
  { entryPoints: ["js/install/install.js"], ...MODULES },
  // These are copied into pages that can download nothing, so each is one file.
  { entryPoints: ["js/install/offline.js"], format: "esm" },
  { entryPoints: ["js/offline/game.js"], format: "esm" },
  { entryPoints: ["js/common/guard.js"], target: "es5" }, // It must run in the browsers that it turns away.
];

/** The contents of each output file, by its path. */
const files = new Map();
/** For each build's folder: its sources, each with its bundle and then the chunks that it imports. */
const manifest = {};

for (const options of builds) {
  // esbuild has already printed the errors.
  const result = await build({ ...OPTIONS, ...options }).catch(() => process.exit(1));
  for (const { path, contents } of result.outputFiles) files.set(path, Buffer.from(contents));
  const folder = posix.dirname(options.entryPoints[0]);
  manifest[folder] ??= {};
  for (const [path, { entryPoint, imports }] of Object.entries(result.metafile.outputs)) {
    const chunks = imports.filter(({ kind }) => kind === "import-statement");
    if (entryPoint) manifest[folder][entryPoint] = [path, ...chunks.map((chunk) => chunk.path)];
  }
}
files.set(resolve(DIST, "manifest.json"), Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));

const present = existsSync(DIST) ? readdirSync(DIST).map((name) => resolve(DIST, name)) : [];
const stale = present.filter((path) => !files.get(path)?.equals(readFileSync(path)));
const missing = [...files.keys()].filter((path) => !present.includes(path) || stale.includes(path));

if (!process.argv.includes("--check")) {
  mkdirSync(DIST, { recursive: true });
  for (const path of stale) rmSync(path);
  for (const path of missing) writeFileSync(path, files.get(path));
} else if (stale.length || missing.length) {
  console.error("static/dist/ is out of date. Run `make bundles`, and commit the result.");
  process.exitCode = 1;
}
