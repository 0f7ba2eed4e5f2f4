// Checks that the styles, scripts and templates use only features that the oldest supported browsers
// have. It prints each fault on a line, and fails if there is one. Syntax is left to esbuild.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { ALLOWED } from "./allowed.mjs";
import { inStyles } from "./css.mjs";
import { inTemplate } from "./html.mjs";
import { inProject } from "./javascript.mjs";
import { isKnown, lacking } from "./support.mjs";

const allowed = Object.values(ALLOWED).flat();

/**
 * @param {string} folder
 * @param {RegExp} pattern
 * @param {(text: string) => import("./support.mjs").Finding[]} read
 */
function inFiles(folder, pattern, read) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name));
  const files = names.sort().map((name) => join(folder, name));
  return files.map((file) => [file, read(readFileSync(file, "utf8"))]);
}

/** @param {string} feature */
function faultOf(feature) {
  const browsers = lacking(feature).join(", ");
  const isAllowed = allowed.some((name) => `${feature}.`.startsWith(`${name}.`));
  return browsers && !isAllowed ? `${feature} is not in ${browsers}` : "";
}

const faults = new Set();
for (const name of allowed.filter((name) => !isKnown(name))) {
  faults.add(`tools/floor/allowed.mjs: the compatibility data has no ${name}`);
}
for (const [file, findings] of [
  ...inFiles("static/css", /\.css$/, inStyles),
  ...inFiles("templates", /\.(html|svg)$/, inTemplate),
  ...inProject(resolve("tsconfig.json")),
  ...inProject(resolve("tsconfig.worker.json")),
]) {
  for (const { line, feature, fault = faultOf(feature) } of findings) {
    if (fault) faults.add(`${relative(".", file)}${line ? `:${line}` : ""}: ${fault}`);
  }
}

if (faults.size) {
  console.log([...faults].join("\n"));
  console.error("\nUse an older way, give CSS a fallback, or say why in tools/floor/allowed.mjs.");
  process.exitCode = 1;
}
