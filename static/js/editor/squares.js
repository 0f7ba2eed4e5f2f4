// The squares that are tapped: a grid of buttons, with one stop for Tab and arrows within it.
import { find } from "../dom.js";
import { placeOf, squareAt } from "./drawing.js";
import { describe, sentence } from "./sentences.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const DOUBLE_TAP_MS = 500;

const grid = find("#squares");
const sideShown = () => Number(grid.dataset.side);

/** @param {Event} event */
const buttonOf = (event) => /** @type {Element} */ (event.target).closest("button");

/** @param {string} role */
function part(role) {
  const made = document.createElement("div");
  made.setAttribute("role", role);
  return made;
}

/** @param {number} side */
function build(side) {
  grid.dataset.side = String(side);
  grid.replaceChildren();
  for (let row = side - 1; row >= 0; row--) {
    const cells = grid.appendChild(part("row"));
    for (let column = 0; column < side; column++) {
      const square = squareAt({ row, column }, side);
      const button = document.createElement("button");
      button.type = "button";
      button.value = String(square);
      button.tabIndex = square === 1 ? 0 : -1;
      button.appendChild(document.createElement("span")).textContent = button.value;
      if (square === side * side) {
        button.className = "goal";
        button.prepend(/** @type {HTMLTemplateElement} */ (find("#cup")).content.cloneNode(true));
      }
      cells.appendChild(part("gridcell")).append(button);
    }
  }
}

/**
 * @param {import("./drawing.js").Drawing} drawing
 * @param {number | null} picked
 * @param {number[]} atFault
 */
export function markSquares({ side, jumps }, picked, atFault) {
  if (side !== sideShown()) build(side);
  for (const button of grid.querySelectorAll("button")) {
    const square = Number(button.value);
    const words = [button.value, ...jumps.filter((jump) => jump.includes(square)).map(describe)];
    if (square === side * side) words.push(sentence("goal"));
    if (atFault.includes(square)) words.push(sentence("at-fault"));
    button.setAttribute("aria-label", words.join(". "));
    button.parentElement?.setAttribute("aria-selected", String(square === picked));
    button.classList.toggle("at-fault", atFault.includes(square));
  }
}

/** @param {HTMLElement} button */
function moveTo(button) {
  find('[tabindex="0"]', grid).tabIndex = -1;
  button.tabIndex = 0;
  button.focus();
}

/** @param {(square: number) => void} chosen */
export function onSquare(chosen) {
  let last = { square: "", time: -Infinity };
  grid.addEventListener("click", (event) => {
    const button = buttonOf(event);
    if (!button) return;
    // A second tap on a square reverses the first, so a double tap must count as one.
    const isRepeat = button.value === last.square && event.timeStamp - last.time < DOUBLE_TAP_MS;
    last = { square: button.value, time: event.timeStamp };
    if (isRepeat) return;
    moveTo(button);
    chosen(Number(button.value));
  });
  grid.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey) return; // With those, an arrow means Back.
    const side = sideShown();
    const { row, column } = placeOf(Number(buttonOf(event)?.value), side);
    const step = { ...STEPS, Home: [0, -column], End: [0, side - 1 - column] }[event.key];
    if (!step) return;
    event.preventDefault();
    const square = squareAt({ row: row + step[0], column: column + step[1] }, side);
    if (square) moveTo(find(`[value="${square}"]`, grid));
  });
}
