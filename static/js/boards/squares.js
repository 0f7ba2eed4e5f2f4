// The board's squares are a grid of buttons. Tab stops on one of them, and the arrows move
// between them.
import { find } from "../common/dom.js";
import { positionOf, squareAt } from "./drawing.js";
import { describe, sentence } from "./sentences.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const DOUBLE_TAP_MS = 500;

const grid = find("#squares");
const sideShown = () => Number(grid.dataset.side);

/** @param {Event} event */
const buttonOf = (event) => /** @type {Element} */ (event.target).closest("button");

/** @param {string} role */
function withRole(role) {
  const element = document.createElement("div");
  element.setAttribute("role", role);
  return element;
}

/** @param {number} side */
function build(side) {
  grid.dataset.side = String(side);
  grid.replaceChildren();
  for (let row = side - 1; row >= 0; row--) {
    const cells = grid.appendChild(withRole("row"));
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
      cells.appendChild(withRole("gridcell")).append(button);
    }
  }
}

/**
 * @param {import("./drawing.js").Drawing} drawing
 * @param {number | null} selectedStart
 * @param {number[]} atFault
 */
export function markSquares({ side, jumps }, selectedStart, atFault) {
  if (side !== sideShown()) build(side);
  for (const button of grid.querySelectorAll("button")) {
    const square = Number(button.value);
    const words = [button.value, ...jumps.filter((jump) => jump.includes(square)).map(describe)];
    if (square === side * side) words.push(sentence("goal"));
    if (atFault.includes(square)) words.push(sentence("at-fault"));
    button.setAttribute("aria-label", words.join(". "));
    button.parentElement?.setAttribute("aria-selected", String(square === selectedStart));
    button.classList.toggle("at-fault", atFault.includes(square));
  }
}

/** @param {HTMLElement} button */
function moveFocusTo(button) {
  find('[tabindex="0"]', grid).tabIndex = -1;
  button.tabIndex = 0;
  button.focus();
}

/** @param {(square: number) => void} listener */
export function onSquare(listener) {
  let last = { square: "", time: -Infinity };
  grid.addEventListener("click", (event) => {
    const button = buttonOf(event);
    if (!button) return;
    // A second tap on a square reverses the first, so a double tap must count as one.
    const isRepeat = button.value === last.square && event.timeStamp - last.time < DOUBLE_TAP_MS;
    last = { square: button.value, time: event.timeStamp };
    if (isRepeat) return;
    moveFocusTo(button);
    listener(Number(button.value));
  });
  grid.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey) return; // Those are the browser's Back and Forward.
    const side = sideShown();
    const { row, column } = positionOf(Number(buttonOf(event)?.value), side);
    const step = { ...STEPS, Home: [0, -column], End: [0, side - 1 - column] }[event.key];
    if (!step) return;
    event.preventDefault();
    const square = squareAt({ row: row + step[0], column: column + step[1] }, side);
    if (square) moveFocusTo(find(`[value="${square}"]`, grid));
  });
}
