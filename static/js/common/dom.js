// These helpers find and create elements, and write phrases that contain names.

/**
 * Returns the first element that matches, and throws if there is none.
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
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export const all = (selector, within = document) =>
  /** @type {T[]} */ ([...within.querySelectorAll(selector)]);

/**
 * Handles clicks on matching elements, including those that are added later.
 * @param {string} selector
 * @param {(element: HTMLElement, event: MouseEvent) => void} listener
 */
export function onClick(selector, listener) {
  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) listener(element, event);
  });
}

/**
 * @param {string} tag
 * @param {Phrase} phrase
 */
export function element(tag, phrase = [], className = "") {
  const made = document.createElement(tag);
  if (className) made.className = className;
  write(made, phrase);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element[]} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} token */
export const badge = (token) =>
  svgElement(
    "svg",
    { class: "badge", viewBox: "-46 -46 92 92", "aria-hidden": "true" },
    svgElement("use", { href: `#token-${token}` }),
  );

/**
 * @param {Element} target
 * @param {Phrase} phrase
 */
export function write(target, phrase) {
  const pieces = phrase.map((piece) => {
    if (typeof piece === "string") return piece;
    const name = element("bdi");
    name.append(piece.shown ?? piece.name);
    name.setAttribute("translate", "no");
    if (piece.label) name.dataset.nameOf = String(piece.label);
    return name;
  });
  target.replaceChildren(...pieces);
}

/**
 * Turns a phrase into a string, for titles and attributes. Unicode isolates replace `<bdi>`.
 * @param {Phrase} phrase
 */
export function plainText(phrase) {
  return phrase.map((one) => (typeof one === "string" ? one : `\u2068${one.name}\u2069`)).join("");
}

/**
 * Reads a phrase out to screen readers. It is appended to a live region, because they may drop text
 * that is replaced. An open dialog has its own region, because they ignore the page behind it.
 * @param {Phrase} phrase
 */
export function announce(phrase) {
  const region = all("dialog[open] .announcer").pop() ?? find("#announcer");
  region.append(element("p", phrase));
  if (region.children.length > 200) region.firstChild?.remove();
}

/**
 * Removes every message, and everything said to screen readers, that contains a text.
 * @param {string} text
 */
export function unsay(text) {
  for (const line of all(".announcer > *, #messages > *")) {
    if (line.textContent?.includes(text)) line.remove();
  }
}
