// The board editor: what each tap, key and answer from the server does to the drawing.
import "../site.js";
import { element, find, onClick } from "../dom.js";
import { jumpNear, paint, showArt } from "../editor/art.js";
import { asRead, drawingOf, fits, nameOf, without } from "../editor/drawing.js";
import { handOverSteps, restoreSteps, storeInHistory } from "../editor/memory.js";
import { previewer } from "../editor/preview.js";
import { describe, kindOf, sentence } from "../editor/sentences.js";
import { markSquares, onSquare } from "../editor/squares.js";

/** @typedef {import("../editor/drawing.js").Drawing} Drawing */
/** @typedef {import("../editor/drawing.js").Jump} Jump */

const form = /** @type {HTMLFormElement} */ (find("#editor"));
const sizes = /** @type {RadioNodeList} */ (form.elements.namedItem("side"));
const typed = /** @type {HTMLTextAreaElement} */ (find("#jumps"));
const title = find("#title");
const verdict = find("#verdict");
const trouble = find("#trouble");
const removeHere = find("#remove-here");
const given = JSON.parse(find("#drawing").textContent ?? "");

let drawing = asRead({ side: Number(sizes.value), text: typed.value }, given);
// On a slow connection, somebody can type before this script has loaded.
if (typed.value !== typed.defaultValue) drawing.textState = "unread";
const earlier = restoreSteps(drawing);
/** @type {(() => void)[]} */
let waitingEdits = [];
/** @type {number[]} */
let atFault = given.at_fault;
/** @type {number | null} */
let picked = null;
let typing = false;
let offline = false;

const askForPreview = previewer(form.dataset.preview ?? "", {
  answered(answer) {
    drawing = asRead(drawing, answer);
    atFault = answer.at_fault;
    verdict.innerHTML = answer.verdict;
    verdict.classList.remove("stale");
    showArt(answer.art);
    show();
    waitingEdits.splice(0).forEach(editJumps);
  },
  connected(isConnected) {
    if (offline === isConnected) trouble.textContent = isConnected ? "" : sentence("offline");
    offline = !isConnected;
    if (offline) waitingEdits.splice(0).forEach(editJumps);
  },
});

/** @param {string} text */
function say(text) {
  const prompt = find("#prompt");
  if (prompt.textContent !== text) prompt.textContent = text; // Or a screen reader repeats it.
}

/**
 * Editing the jumps writes the text again from them, so all of the text must have been read.
 * @param {() => void} edit
 */
function editJumps(edit) {
  if (!drawing.textState) return edit();
  if (drawing.textState === "unread" && !offline) waitingEdits.push(edit);
  else {
    find("#type-them").setAttribute("open", "");
    say(sentence(drawing.textState));
  }
}

function show() {
  sizes.value = String(drawing.side);
  if (typed.value !== drawing.text) typed.value = drawing.text;
  find("#undo").setAttribute("aria-disabled", String(!earlier.length));
  markSquares(drawing, picked, atFault);
  paint(drawing);
  listJumps();
  offerRemoval();
}

/** The button under the board removes the jump over the chosen square, or all that do not fit. */
function offerRemoval() {
  const crossing = picked && jumpNear(picked, drawing);
  const hasMisfits = !picked && drawing.jumps.some((jump) => !fits(jump, drawing.side));
  removeHere.hidden = !crossing && !hasMisfits;
  removeHere.textContent = sentence(crossing ? `remove-${kindOf(crossing)}` : "remove-misfits");
  removeHere.onclick = () => editJumps(crossing ? () => remove(crossing) : removeMisfits);
}

function listJumps() {
  const list = find("#jump-list");
  const names = [drawing.side, ...drawing.jumps.map(nameOf)].join();
  if (list.dataset.names === names) return; // Making them again would lose the focus.
  list.dataset.names = names;
  const items = drawing.jumps.map((jump, place) => {
    const button = document.createElement("button");
    button.type = "button";
    button.dataset.kind = kindOf(jump);
    button.classList.toggle("misfit", !fits(jump, drawing.side));
    button.textContent = jump.join(" → ");
    button.setAttribute("aria-label", sentence("remove", { jump: describe(jump) }));
    button.onclick = () =>
      editJumps(() => {
        remove(jump);
        const left = list.querySelectorAll("button");
        (left[Math.min(place, left.length - 1)] ?? find("#undo")).focus();
      });
    const item = element("li");
    item.append(button);
    return item;
  });
  list.replaceChildren(...items);
}

/** @param {Drawing} next */
function adopt(next) {
  drawing = next;
  picked = null;
  waitingEdits = [];
  atFault = [];
  verdict.classList.add("stale");
  storeInHistory(drawing, earlier);
  show();
  askForPreview(drawing);
}

/**
 * @param {Drawing} next
 * @param {string} news
 */
function change(next, news) {
  earlier.push(drawing);
  typing = false;
  adopt(next);
  say(news);
}

/** @param {Jump} jump */
function remove(jump) {
  change(without(drawing, jump), sentence("removed", { jump: describe(jump) }));
}

function removeMisfits() {
  const { side, jumps } = drawing;
  const fitting = jumps.filter((jump) => fits(jump, side));
  change(drawingOf(side, fitting), sentence("misfits-removed"));
}

function undo() {
  const last = earlier.pop();
  if (!last) return;
  typing = false;
  adopt(last);
  say(sentence("undone"));
}

/** @param {number | null} square */
function pick(square) {
  picked = square;
  show();
  say(square ? sentence("picked", { start: square }) : sentence("begin"));
}

/** @param {number} square */
function begin(square) {
  const { side, jumps } = drawing;
  const here = jumps.find(([start]) => start === square) ?? jumps.find(([, end]) => end === square);
  if (here) remove(here);
  else if (square === side * side) say(sentence("from-goal"));
  else if (jumps.length >= side * given.jumps_per_side) say(sentence("full"));
  else pick(square);
}

/** @param {Jump} jump */
function finish(jump) {
  const { side, jumps } = drawing;
  const [start, end] = jump;
  if (start === end) pick(null);
  else if (jumps.some(([other]) => other === end)) say(sentence("chained", { end }));
  else change(drawingOf(side, [...jumps, jump]), sentence("added", { jump: describe(jump) }));
}

onSquare((square) => editJumps(() => (picked ? finish([picked, square]) : begin(square))));
find("#undo").addEventListener("click", undo);
removeHere.addEventListener("click", () => find('#squares [tabindex="0"]').focus());

find(".editor-sizes").addEventListener("change", () => {
  const side = Number(sizes.value);
  const allFit = drawing.jumps.every((jump) => fits(jump, side));
  change({ ...drawing, side }, sentence(allFit ? "begin" : "too-small"));
});

onClick("#start-from a", ({ dataset }, event) => {
  event.preventDefault(); // Following the link would lose the steps to undo.
  const copy = drawingOf(Number(dataset.side), JSON.parse(dataset.jumps ?? ""));
  if (copy.side !== drawing.side || copy.text !== drawing.text) change(copy, sentence("copied"));
  scrollTo(0, 0);
});

// Only the server reads what is typed. A spell of typing is one step to undo.
typed.addEventListener("input", () => {
  if (!typing) earlier.push(drawing);
  typing = true;
  say(sentence("begin"));
  adopt({ ...drawing, text: typed.value, textState: "unread" });
});

title.addEventListener("input", () => storeInHistory(drawing, earlier));

/**
 * A layout without Latin letters, such as the Russian one, has the shortcut where QWERTY has Z.
 * @param {KeyboardEvent} event
 */
function isUndoShortcut({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  const isZ = /^[ -~]$/.test(key) ? key.toLowerCase() === "z" : code === "KeyZ";
  return isZ && (ctrlKey || metaKey) && !shiftKey && !altKey;
}

document.addEventListener("keydown", (event) => {
  if (event.target === typed || event.target === title) return; // They have their own undo.
  if (event.key.toLowerCase() === "escape" && picked) pick(null);
  if (isUndoShortcut(event)) {
    event.preventDefault();
    undo();
  }
});

addEventListener("submit", () => handOverSteps(drawing, earlier));

form.addEventListener("submit", (event) => {
  if (!offline) return;
  event.preventDefault(); // The browser's own error page would take the drawing's place.
  askForPreview(drawing);
});

storeInHistory(drawing, earlier);
show();
askForPreview(drawing);
