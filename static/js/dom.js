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
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export const all = (selector, within = document) =>
  /** @type {T[]} */ ([...within.querySelectorAll(selector)]);

/**
 * Listens on the document, so that it also serves elements that are put in later.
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
export function drawing(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} token */
export const badge = (token) =>
  drawing(
    "svg",
    { class: "badge", viewBox: "-46 -46 92 92", "aria-hidden": "true" },
    drawing("use", { href: `#token-${token}` }),
  );

/**
 * @param {Element} target
 * @param {Phrase} phrase
 */
export function write(target, phrase) {
  const pieces = phrase.map((piece) => {
    if (typeof piece === "string") return piece;
    const name = element("bdi", [piece.name]);
    name.setAttribute("translate", "no");
    return name;
  });
  target.replaceChildren(...pieces);
}

/**
 * A phrase for where there can be no elements. Unicode isolates do the work of `<bdi>`.
 * @param {Phrase} phrase
 */
export function plain(phrase) {
  return phrase.map((one) => (typeof one === "string" ? one : `\u2068${one.name}\u2069`)).join("");
}

/**
 * Say something to screen readers. They queue what is added to a live region but may drop what is
 * replaced, and they hear nothing from behind an open dialog.
 * @param {Phrase} phrase
 */
export function announce(phrase) {
  const region = all("dialog[open] .announcer").pop() ?? find("#announcer");
  region.append(element("p", phrase));
  if (region.children.length > 200) region.firstChild?.remove();
}
