// The board editor. It holds the drawing and the steps to undo, and handles each tap and key.
import "../common/site.js";
import { jumpNear, paint, showArt } from "../boards/art.js";
import { asRead, drawingOf, fits, jumpKey, without } from "../boards/drawing.js";
import { handOverSteps, restoreSteps, storeInHistory } from "../boards/history.js";
import { createPreviewLoader } from "../boards/preview.js";
import { describe, kindOf, sentence } from "../boards/sentences.js";
import { markSquares, onSquare } from "../boards/squares.js";
import { element, find, onClick } from "../common/dom.js";

/** @typedef {import("../boards/drawing.js").Drawing} Drawing */
/** @typedef {import("../boards/drawing.js").Jump} Jump */

const form = /** @type {HTMLFormElement} */ (find("#editor"));
const sizes = /** @type {RadioNodeList} */ (form.elements.namedItem("side"));
const textarea = /** @type {HTMLTextAreaElement} */ (find("#jumps"));
const title = find("#title");
const verdict = find("#verdict");
const saveError = find("#trouble");
const removeButton = find("#remove-here");
const initial = JSON.parse(find("#drawing").textContent ?? "");

let drawing = asRead({ side: Number(sizes.value), text: textarea.value }, initial);
// On a slow connection, somebody can type before this script has loaded.
if (textarea.value !== textarea.defaultValue) drawing.textState = "unread";
const undoSteps = restoreSteps(drawing);
/** @type {(() => void)[]} */
let waitingEdits = [];
/** @type {number[]} */
let atFault = initial.at_fault;
/** @type {number | null} */
let selectedStart = null;
let isTyping = false;
let isOffline = false;

const loadPreview = createPreviewLoader(form.dataset.preview ?? "", {
  onPreview(preview) {
    drawing = asRead(drawing, preview);
    atFault = preview.at_fault;
    verdict.innerHTML = preview.verdict;
    verdict.classList.remove("stale");
    showArt(preview.art);
    render();
    waitingEdits.splice(0).forEach(editJumps);
  },
  onConnection(isConnected) {
    if (isOffline === isConnected) saveError.textContent = isConnected ? "" : sentence("offline");
    isOffline = !isConnected;
    if (isOffline) waitingEdits.splice(0).forEach(editJumps);
  },
});

/** @param {string} text */
function setPrompt(text) {
  const prompt = find("#prompt");
  if (prompt.textContent !== text) prompt.textContent = text; // A rewrite is read out again.
}

/**
 * An edit on the board rewrites the text, so it is allowed only if the server could read all of it.
 * @param {() => void} edit
 */
function editJumps(edit) {
  if (!drawing.textState) return edit();
  if (drawing.textState === "unread" && !isOffline) waitingEdits.push(edit);
  else {
    find("#type-them").setAttribute("open", "");
    setPrompt(sentence(drawing.textState));
  }
}

function render() {
  sizes.value = String(drawing.side);
  if (textarea.value !== drawing.text) textarea.value = drawing.text;
  find("#undo").setAttribute("aria-disabled", String(!undoSteps.length));
  markSquares(drawing, selectedStart, atFault);
  paint(drawing);
  listJumps();
  offerRemoval();
}

/** The button under the board removes the jump over the chosen square, or all that do not fit. */
function offerRemoval() {
  const crossing = selectedStart && jumpNear(selectedStart, drawing);
  const hasMisfits = !selectedStart && drawing.jumps.some((jump) => !fits(jump, drawing.side));
  removeButton.hidden = !crossing && !hasMisfits;
  removeButton.textContent = sentence(crossing ? `remove-${kindOf(crossing)}` : "remove-misfits");
  removeButton.onclick = () => editJumps(crossing ? () => remove(crossing) : removeMisfits);
}

function listJumps() {
  const list = find("#jump-list");
  const names = [drawing.side, ...drawing.jumps.map(jumpKey)].join();
  if (list.dataset.names === names) return; // Rebuilding the buttons would lose the focus.
  list.dataset.names = names;
  const items = drawing.jumps.map((jump, index) => {
    const button = document.createElement("button");
    button.type = "button";
    button.dataset.kind = kindOf(jump);
    button.classList.toggle("misfit", !fits(jump, drawing.side));
    button.dir = "ltr";
    button.textContent = jump.join(" → ");
    button.setAttribute("aria-label", sentence("remove", { jump: describe(jump) }));
    button.onclick = () =>
      editJumps(() => {
        remove(jump);
        const remaining = list.querySelectorAll("button");
        (remaining[Math.min(index, remaining.length - 1)] ?? find("#undo")).focus();
      });
    const item = element("li");
    item.append(button);
    return item;
  });
  list.replaceChildren(...items);
}

/**
 * Shows another drawing, without adding a step to undo.
 * @param {Drawing} next
 */
function setDrawing(next) {
  drawing = next;
  selectedStart = null;
  waitingEdits = [];
  atFault = [];
  verdict.classList.add("stale");
  storeInHistory(drawing, undoSteps);
  render();
  loadPreview(drawing);
}

/**
 * Shows another drawing, as a step that can be undone.
 * @param {Drawing} next
 * @param {string} message
 */
function applyEdit(next, message) {
  undoSteps.push(drawing);
  isTyping = false;
  setDrawing(next);
  setPrompt(message);
}

/** @param {Jump} jump */
function remove(jump) {
  applyEdit(without(drawing, jump), sentence("removed", { jump: describe(jump) }));
}

function removeMisfits() {
  const { side, jumps } = drawing;
  const fitting = jumps.filter((jump) => fits(jump, side));
  applyEdit(drawingOf(side, fitting), sentence("misfits-removed"));
}

function undo() {
  const last = undoSteps.pop();
  if (!last) return;
  isTyping = false;
  setDrawing(last);
  setPrompt(sentence("undone"));
}

/** @param {number | null} square */
function selectStart(square) {
  selectedStart = square;
  render();
  setPrompt(square ? sentence("picked", { start: square }) : sentence("begin"));
}

/** @param {number} square */
function chooseStart(square) {
  const { side, jumps } = drawing;
  const existing =
    jumps.find(([start]) => start === square) ?? jumps.find(([, end]) => end === square);
  if (existing) remove(existing);
  else if (square === side * side) setPrompt(sentence("from-goal"));
  else if (jumps.length >= side * initial.jumps_per_side) setPrompt(sentence("full"));
  else selectStart(square);
}

/** @param {Jump} jump */
function chooseEnd(jump) {
  const { side, jumps } = drawing;
  const [start, end] = jump;
  if (start === end) selectStart(null);
  else if (jumps.some(([other]) => other === end)) setPrompt(sentence("chained", { end }));
  else applyEdit(drawingOf(side, [...jumps, jump]), sentence("added", { jump: describe(jump) }));
}

onSquare((square) =>
  editJumps(() => (selectedStart ? chooseEnd([selectedStart, square]) : chooseStart(square))),
);
find("#undo").addEventListener("click", undo);
removeButton.addEventListener("click", () => find('#squares [tabindex="0"]').focus());

find(".editor-sizes").addEventListener("change", () => {
  const side = Number(sizes.value);
  const allFit = drawing.jumps.every((jump) => fits(jump, side));
  applyEdit({ ...drawing, side }, sentence(allFit ? "begin" : "too-small"));
});

onClick("#start-from a", ({ dataset }, event) => {
  event.preventDefault(); // Following the link would lose the steps to undo.
  const copy = drawingOf(Number(dataset.side), JSON.parse(dataset.jumps ?? ""));
  if (copy.side !== drawing.side || copy.text !== drawing.text) applyEdit(copy, sentence("copied"));
  scrollTo(0, 0);
});

// The server parses the text. An unbroken run of typing is one step to undo.
textarea.addEventListener("input", () => {
  if (!isTyping) undoSteps.push(drawing);
  isTyping = true;
  setPrompt(sentence("begin"));
  setDrawing({ ...drawing, text: textarea.value, textState: "unread" });
});

title.addEventListener("input", () => storeInHistory(drawing, undoSteps));

/**
 * A layout without Latin letters, such as the Russian one, has the shortcut where QWERTY has Z.
 * @param {KeyboardEvent} event
 */
function isUndoShortcut({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  const isZ = /^[ -~]$/.test(key) ? key.toLowerCase() === "z" : code === "KeyZ";
  return isZ && (ctrlKey || metaKey) && !shiftKey && !altKey;
}

document.addEventListener("keydown", (event) => {
  if (event.target === textarea || event.target === title) return; // They have their own undo.
  if (event.key.toLowerCase() === "escape" && selectedStart) selectStart(null);
  if (isUndoShortcut(event)) {
    event.preventDefault();
    undo();
  }
});

addEventListener("submit", () => handOverSteps(drawing, undoSteps));

form.addEventListener("submit", (event) => {
  if (!isOffline) return;
  event.preventDefault(); // The browser's own error page would take the drawing's place.
  loadPreview(drawing);
});

storeInHistory(drawing, undoSteps);
render();
loadPreview(drawing);
