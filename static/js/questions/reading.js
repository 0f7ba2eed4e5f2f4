// This module shows how a list was read, and collects the teacher's corrections to that: another
// way to read it, the role of each column, the header and the code page.
import { all, element, find } from "../common/dom.js";

/**
 * @typedef {{role: string, cells: string[]}} Column
 *
 * @typedef {{difference: string, size: string, examples: [string, string[], string[]][]}} Way
 *
 * @typedef {object} Reading
 * @property {Way[]} ways The ways to read an ambiguous list. Any other list has none.
 * @property {number | null} way Null until she has chosen among them.
 * @property {Column[]} columns
 * @property {boolean} hasHeader
 * @property {boolean} hasHerColumns Whether she has changed the roles or the header.
 * @property {string | null} encoding Null if the list has no code page to choose.
 *
 * @typedef {{text: string} | {base64: string}} Source
 */

/** @type {HTMLInputElement} */
const header = find("#has-header");
/** @type {HTMLSelectElement} */
const encoding = find("#encoding");

/** @param {Reading | null} reading A saved set, or a list that is written here, has none. */
export function showReading(reading) {
  const focused = document.activeElement?.id;
  find("#ways").hidden = !reading?.ways.length;
  find("#columns").hidden = !reading?.columns.length;
  find("#code-page").hidden = typeof reading?.encoding !== "string";
  if (!reading) return;
  header.checked = reading.hasHeader;
  encoding.value = reading.encoding || "windows";
  find("#way-list").replaceChildren(...reading.ways.map((_, index) => drawWay(reading, index)));
  find("#column-list").classList.toggle("has-header", reading.hasHeader);
  find("#column-list").replaceChildren(...reading.columns.map(drawColumn));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Returns the request that reads the list again, after she has used this control.
 * @param {Source} source
 * @param {Reading} reading
 * @param {Element} control
 */
export function requestToReread(source, reading, control) {
  const body = new FormData();
  if ("text" in source) body.set("text", source.text);
  else {
    const bytes = Uint8Array.from(atob(source.base64), (byte) => byte.charCodeAt(0));
    body.set("file", new Blob([bytes]), "list");
  }
  if (reading.encoding !== null) body.set("encoding", encoding.value);
  // Whoever names the columns has answered the question of how to read them.
  const namesColumns = Boolean(control.closest("#columns"));
  const way = control.closest("button")?.value ?? reading.way ?? (namesColumns ? 0 : "");
  body.set("way", String(way));
  if (namesColumns || (reading.hasHerColumns && control === encoding)) {
    /** @type {HTMLSelectElement[]} */
    const roles = all("#column-list select");
    for (const { value } of roles) body.append("roles", value);
    if (header.checked) body.set("has_header", "on");
  }
  return body;
}

/** @param {Reading} reading */
export function swapRoles(reading) {
  /** @type {Record<string, string>} */
  const opposite = { question: "answer", answer: "question" };
  for (const column of reading.columns) column.role = opposite[column.role] ?? column.role;
  reading.hasHerColumns = true;
}

/** @param {string} selector */
const copyOf = (selector) =>
  /** @type {HTMLElement} */ (
    /** @type {HTMLTemplateElement} */ (find(selector)).content.children[0].cloneNode(true)
  );

/** @param {string} text */
function cell(text, className = "") {
  const made = element("span", [text], className);
  made.dir = "auto";
  return made;
}

/**
 * @param {Reading} reading
 * @param {number} index
 */
function drawWay(reading, index) {
  const { difference, size, examples } = reading.ways[index];
  const button = copyOf("#way");
  button.id = `way-${index}`;
  button.setAttribute("value", String(index));
  button.setAttribute("aria-pressed", String(index === reading.way));
  find("b", button).textContent = difference;
  find("small", button).textContent = size;
  for (const [text, right, wrong] of examples) {
    const answers = [...right.map((one) => cell(one, "right")), ...wrong.map((one) => cell(one))];
    find(".example", button).append(cell(text), ...answers);
  }
  return button;
}

/**
 * @param {Column} column
 * @param {number} index
 */
function drawColumn({ role, cells }, index) {
  const column = copyOf("#column");
  /** @type {HTMLSelectElement} */
  const select = find("select", column);
  select.id = `role-${index}`;
  select.value = role;
  select.setAttribute("aria-label", `${select.getAttribute("aria-label")} ${index + 1}`);
  column.dataset.role = role;
  column.append(...cells.map((text) => cell(text)));
  return column;
}
