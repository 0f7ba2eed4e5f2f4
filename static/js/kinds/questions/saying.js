import { find } from "../../common/dom.js";

// A presenter's clicker sends one of each of these.
const FORWARD = ["ArrowRight", "ArrowDown", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];

/** The buttons with which whoever holds the screen reveals an answer, and marks what was said. */
export class Saying {
  #reveal = find("#reveal");
  #marks = find("#marks");
  #right = find("#mark-right");
  #wrong = find("#mark-wrong");
  #card;

  /**
   * @param {HTMLElement} card
   * @param {() => void} onReveal
   * @param {(correct: boolean) => void} onMark
   */
  constructor(card, onReveal, onMark) {
    this.#card = card;
    this.#reveal.addEventListener("click", onReveal);
    find("#question-text").addEventListener("click", () => this.#reveal.hidden || onReveal());
    this.#right.addEventListener("click", () => onMark(true));
    this.#wrong.addEventListener("click", () => onMark(false));
  }

  /**
   * @param {"reveal" | "mark" | undefined} step
   * @param {boolean} isOpen Whether a press would be taken now.
   */
  update(step, isOpen) {
    const focused = document.activeElement;
    this.#reveal.hidden = step !== "reveal";
    this.#marks.hidden = step !== "mark";
    for (const button of [this.#reveal, this.#right, this.#wrong]) {
      button.setAttribute("aria-disabled", String(!isOpen));
      if (button === focused && !button.offsetParent) this.#card.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent} event */
  keyPressed(event) {
    const { key, target } = event;
    const presses =
      ["Enter", " "].includes(key) && (target === this.#card || target === document.body);
    const goesOn = FORWARD.includes(key);
    const [button] = [
      ...(presses || goesOn ? [this.#reveal, find("#done")] : []),
      ...(goesOn ? [this.#right] : BACK.includes(key) ? [this.#wrong] : []),
    ].filter((one) => one.offsetParent);
    if (!button) return;
    event.preventDefault();
    button.click();
  }
}
