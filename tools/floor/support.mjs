// What the oldest browsers that we support can do, according to MDN's compatibility data.
import { createRequire } from "node:module";
import { MDN_FLOOR } from "./browsers.mjs";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @typedef {{line: number, feature: string} | {line?: number, fault: string}} Finding */

/** @param {string} feature A path in the data, such as `css.selectors.has`. */
export const entry = (feature) => feature.split(".").reduce((node, key) => own(node, key), data);

/** @param {string} feature */
export const isKnown = (feature) => Boolean(entry(feature)?.__compat);

/**
 * The browsers of the floor that lack a feature. None, if the data has never heard of it.
 * @param {string} feature
 * @param {string[]} prefixes The vendor prefixes that it is also written with.
 */
export function lacking(feature, prefixes = []) {
  const support = entry(feature)?.__compat?.support ?? {};
  const works = (way, version) =>
    !way.flags &&
    !way.alternative_name &&
    (!way.prefix || prefixes.includes(way.prefix)) &&
    isReached(way.version_added, version) &&
    !isReached(way.version_removed, version);
  return Object.entries(MDN_FLOOR)
    .filter(([id, version]) => support[id] && ![support[id]].flat().some((w) => works(w, version)))
    .map(([id, version]) => `${data.browsers[id].name} ${version}`);
}

/**
 * @param {string} text
 * @param {number} offset
 */
export const lineAt = (text, offset) => text.slice(0, offset).split("\n").length;

const own = (node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined);

/**
 * @param {string | false | undefined} release As in "15.4", "≤37" or "preview".
 * @param {string} version
 */
function isReached(release, version) {
  const number = String(release).match(/[\d.]+/)?.[0];
  return Boolean(number) && number.localeCompare(version, "en", { numeric: true }) <= 0;
}
