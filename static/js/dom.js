/**
 * The element that the page must have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @param {string} tag
 * @param {Phrase} phrase
 */
export function element(tag, phrase = []) {
  const made = document.createElement(tag);
  write(made, phrase);
  return made;
}

/**
 * @param {Element} target
 * @param {Phrase} phrase
 */
export function write(target, phrase) {
  const pieces = phrase.map((one) => (typeof one === "string" ? one : element("bdi", [one.name])));
  target.replaceChildren(...pieces);
}

/**
 * A phrase for where there can be no elements. Unicode isolates do the work of `<bdi>`.
 * @param {Phrase} phrase
 */
export function plain(phrase) {
  return phrase.map((one) => (typeof one === "string" ? one : `\u2068${one.name}\u2069`)).join("");
}
