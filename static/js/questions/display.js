// This module shows a question or an answer: its drawing, a large emoji, and stacked fractions.
// `game/questions/display.py` does the same for the pages that the server writes.
import { element, find } from "../common/dom.js";

/** @typedef {{svg: string, description: [string, ...number[]][]}} Drawing */

const SYMBOL =
  "[\\u2300-\\u23ff\\u25a0-\\u27bf\\u2b00-\\u2bff\\u{1f000}-\\u{1faff}]" +
  "(?:\\ufe0f|[\\u{1f3fb}-\\u{1f3ff}\\u{e0020}-\\u{e007f}])*";
const LONE_EMOJI = new RegExp(
  `^(?:[\\u{1f1e6}-\\u{1f1ff}]{2}|[0-9#*]\\ufe0f?\\u20e3|${SYMBOL}(?:\\u200d${SYMBOL})*)(?:\\n|$)`,
  "u",
);
const FRACTION =
  /(^|[^\w/.,:])((?:([1-9]\d{0,2}) )?(0|[1-9]\d{0,2})\/([1-9]\d{0,2}|1000))(?![\w/]|[.,]\d)/g;
const BEFORE_A_DATE = /\b(?:on|since|until|el|del|desde|hasta) $/i;
const SAYINGS = ["24/7", "9/11", "50/50"];
// Screen readers and voices have a name for each of these, such as "three quarters".
const NAMED_FRACTIONS = [..."¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"];

/**
 * Fills an element. Without a drawing, its `textContent` is then exactly `text`.
 * @param {Element} target
 * @param {string} text
 * @param {Drawing} [drawing]
 */
export function show(target, text, drawing) {
  const [emoji, rest] = splitEmoji(drawing ? translated(text) : text);
  const words = element("span");
  words.append(...pieces(rest).map((one) => (typeof one === "string" ? one : stacked(one))));
  if (drawing) {
    const drawn = element("span", [], "drawn");
    drawn.append(picture(drawing), words);
    target.replaceChildren(drawn);
  } else {
    target.replaceChildren(...(emoji ? [element("span", [emoji], "emoji")] : []), words);
  }
}

/**
 * Returns what a screen reader or a voice should say. With a drawing, it is in the page's language.
 * @param {string} text
 * @param {Drawing} [drawing]
 */
export function spoken(text, drawing) {
  if (drawing) return `${translated(text)} ${describe(drawing)}`;
  const [emoji, rest] = splitEmoji(text);
  // A word says what its picture shows, unless it has a gap for the child to fill.
  if (emoji && (!rest || /^_\S+$/.test(rest))) return emoji.trim();
  return pieces(rest)
    .map((one) => (typeof one === "string" ? one : nameOf(one)))
    .join("");
}

/**
 * Returns a question as a piece of a phrase: the log shows it, and plain text describes it.
 * @param {string} text
 * @param {Drawing} [drawing]
 */
export function asPiece(text, drawing) {
  const shown = element("span");
  show(shown, text, drawing);
  return { name: spoken(text, drawing), shown };
}

/**
 * @param {string} sentence
 * @param {(string | number)[]} values
 * @returns {string}
 */
function translated(sentence, ...values) {
  const translations = JSON.parse(find("#display-translations").textContent ?? "");
  const pattern = /** @type {string} */ (translations[sentence] ?? sentence);
  return pattern.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** @param {Drawing} drawing */
const describe = ({ description }) => description.map((one) => translated(...one)).join(" ");

/**
 * @param {string} className
 * @param {string} label
 */
function image(className, label) {
  const made = element("span", [], className);
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", label);
  return made;
}

/** @param {Drawing} drawing */
function picture(drawing) {
  const made = image("drawing", describe(drawing));
  made.innerHTML = drawing.svg; // The server drew it, and nobody's text is in it.
  return made;
}

/** @param {string} text */
function splitEmoji(text) {
  const emoji = text.match(LONE_EMOJI)?.[0] ?? "";
  return [emoji, text.slice(emoji.length)];
}

/** @typedef {{whole?: string, top: string, bottom: string}} Fraction */

/** @param {string} text */
function pieces(text) {
  /** @type {(string | Fraction)[]} */
  const found = [];
  let end = 0;
  for (const match of text.matchAll(FRACTION)) {
    const [, before, written, whole, top, bottom] = match;
    const start = match.index + before.length;
    const isSaying = SAYINGS.includes(written) && /[a-z]/i.test(text);
    if (isSaying || BEFORE_A_DATE.test(text.slice(0, start))) continue;
    found.push(text.slice(end, start), { whole, top, bottom });
    end = start + written.length;
  }
  return [...found, text.slice(end)];
}

/** @param {Fraction} fraction */
function nameOf({ whole, top, bottom }) {
  const named = NAMED_FRACTIONS.find((one) => one.normalize("NFKC") === `${top}\u2044${bottom}`);
  const name = named ?? translated("{0} over {1}", top, bottom);
  return whole ? translated("{0} and {1}", whole, name) : name;
}

/** @param {Fraction} fraction */
function stacked(fraction) {
  const { whole, top, bottom } = fraction;
  const stack = element("span");
  stack.append(...[top, "/", bottom].map((part) => element("span", [part])));
  const made = image("fraction", nameOf(fraction));
  made.append(whole ? `${whole} ` : "", stack);
  return made;
}
