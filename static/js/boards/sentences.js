// The editor's sentences come with its page, so that no game has to download them.
import { find } from "../common/dom.js";

/** @typedef {import("./drawing.js").Jump} Jump */

/**
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export function sentence(name, values = {}) {
  const text = find(`[data-says="${name}"]`).textContent?.trim() ?? "";
  return text.replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/** @param {Jump} jump */
export const kindOf = ([start, end]) => (end > start ? "ladder" : "snake");

/** @param {Jump} jump */
export const describe = (jump) => sentence(kindOf(jump), { start: jump[0], end: jump[1] });
