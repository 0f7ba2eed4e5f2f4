// The sentences of Tactics are attributes of `#hand`, in templates/kinds/tactics.html.
import { find } from "../../common/dom.js";
import { fill } from "../../play/parts.js";

/**
 * @param {string} key
 * @param {Parameters<typeof fill>[1]} values
 */
export const say = (key, values = {}) => fill(find("#hand").dataset[key] ?? "", values);
