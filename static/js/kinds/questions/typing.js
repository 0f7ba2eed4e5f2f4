import { find } from "../../common/dom.js";
import { UNSTORABLE } from "./characters.js";

// A window that has lost this much of its height, or has only this much, is showing a keyboard.
const KEYBOARD_PX = 120;
const CRAMPED_PX = 420;

/** The part of the card in which an answer is typed. */
export class Typing {
  #form = find("#typing");
  /** @type {HTMLInputElement} */
  #input = find("#typed");
  #card;

  /**
   * @param {HTMLElement} card
   * @param {(typed: string) => void} onAnswer
   * @param {AbortSignal} signal
   */
  constructor(card, onAnswer, signal) {
    this.#card = card;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = this.#input.value.replace(UNSTORABLE, " ").trim();
      if (typed) onAnswer(typed);
      else this.#input.focus();
    });
    find("#pass").addEventListener("click", () => onAnswer(""));
    // A button must not take the focus, or the keyboard would close and move it from the finger.
    card.addEventListener("mousedown", (event) => {
      if (document.activeElement === this.#input && event.target !== this.#input)
        event.preventDefault();
    });
    const follow = () => this.#followKeyboard();
    for (const type of ["focus", "blur"]) this.#input.addEventListener(type, follow);
    for (const type of ["resize", "scroll"])
      visualViewport?.addEventListener(type, follow, { signal });
  }

  get isOverKeyboard() {
    return this.#card.classList.contains("over-keyboard");
  }

  /** @param {Question} question */
  ask({ keyboard, languages }) {
    this.#input.value = "";
    this.#input.inputMode = keyboard === "number" ? "decimal" : "text";
    this.#input.lang = languages?.answer || document.documentElement.lang;
  }

  /**
   * @param {boolean} isShown
   * @param {boolean} isOpen Whether an answer would be taken now.
   */
  update(isShown, isOpen) {
    const appears = isShown && this.#form.hidden;
    if (!isShown && this.#form.contains(document.activeElement))
      this.#card.focus({ preventScroll: true });
    this.#form.hidden = !isShown;
    for (const id of ["#check", "#pass"]) find(id).setAttribute("aria-disabled", String(!isOpen));
    // On a phone the keyboard would cover the board, so it waits for a tap.
    const mayFocus = !document.querySelector("dialog[open]") && !isTouchScreen();
    if (appears && mayFocus) this.#input.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  keyPressed({ key, target }) {
    const isLetter = /^\S$/u.test(key) || key === "Dead";
    if (isLetter && !this.#form.hidden && !(target instanceof HTMLInputElement))
      this.#input.focus({ preventScroll: true });
  }

  /** Keeps the whole card in the part of the window that a phone's keyboard leaves free. */
  #followKeyboard() {
    const { height = innerHeight, offsetTop = 0, scale = 1 } = visualViewport ?? {};
    const isCovered = height * scale < Math.max(CRAMPED_PX, innerHeight - KEYBOARD_PX);
    const isTyping = document.activeElement === this.#input && isTouchScreen();
    this.#card.classList.toggle("over-keyboard", isTyping && isCovered);
    this.#card.style.setProperty("--free-top", `${offsetTop}px`);
    this.#card.style.setProperty("--free-height", `${height}px`);
  }
}

const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;
