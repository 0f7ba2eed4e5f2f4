// This module is counting mode, in which a child moves the token by tapping each square and hears
// its number.
import "../play.js"; // This keeps what both modules use in one bundle.
import { find, svgElement } from "../dom.js";
import { fill } from "../panel/words.js";
import { speak } from "../speech.js";
import { gettext } from "../translate.js";
import { animateMove } from "./animation.js";
import * as sound from "./sound.js";
import { centre, squareSize } from "./tokens.js";

// A tap counts within this many squares of the centre, because small fingers often land outside.
const REACH = 0.62;
const HAND =
  "M0 0q5 0 5 6v17l4-1q5 0 6 4 6-2 8 3 7 0 7 7v12q0 14-13 15H4q-6 0-10-7l-11-17q0-7 7-4l5 6V6q0-6 5-6z";

/**
 * @param {Game} game
 * @param {Move} move
 * @param {AbortSignal} skip
 */
export async function count(game, move, skip) {
  const size = squareSize();
  const target = svgElement(
    "g",
    { id: "next-square", tabindex: 0, role: "button" },
    svgElement("rect", { x: -size / 2, y: -size / 2, width: size, height: size, rx: size / 8 }),
    svgElement(
      "g",
      { transform: `translate(${size / 6} ${size / 8}) scale(${size / 90})` },
      svgElement("path", { d: HAND }),
    ),
  );
  const board = find("#board");
  const hadFocus = game.kind.controls.contains(document.activeElement);
  try {
    await animateMove(game, move, skip, async (square) => {
      if (skip.aborted) return;
      const { x, y } = centre(square);
      target.setAttribute("transform", `translate(${x} ${y})`);
      target.setAttribute("data-square", String(square));
      target.setAttribute(
        "aria-label",
        fill(gettext("Move to square {square}"), { square }).join(""),
      );
      if (!target.isConnected) {
        // With the role "img", screen readers would not see the button inside the board.
        board.setAttribute("role", "group");
        find("#tokens").after(target);
        find("#skip").hidden = false;
        if (hadFocus) target.focus();
      }
      await tapped(target, skip);
      if (!skip.aborted && !sound.muted.isOn) speak(String(square));
    });
  } finally {
    const holdsFocus = [target, document.body].some((one) => one === document.activeElement);
    target.remove();
    board.setAttribute("role", "img");
    if (holdsFocus) game.kind.controls.focus({ preventScroll: true });
  }
}

/**
 * @param {SVGElement} target
 * @param {AbortSignal} skip
 * @returns {Promise<void>}
 */
function tapped(target, skip) {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const { signal } = listening;
    const done = () => {
      listening.abort();
      resolve();
    };
    /** @param {MouseEvent} event */
    const tap = (event) => {
      const { left, top, width, height } = find("rect", target).getBoundingClientRect();
      const away = [event.clientX - left - width / 2, event.clientY - top - height / 2];
      if (!event.detail || Math.max(...away.map(Math.abs)) < width * REACH) done();
      else hint(target);
    };
    find("#board").addEventListener("click", tap, { signal });
    target.addEventListener(
      "keydown",
      (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        if (!event.repeat) done();
      },
      { signal },
    );
    skip.addEventListener("abort", done, { signal });
  });
}

/** @param {SVGElement} target */
function hint(target) {
  sound.hint();
  target.classList.add("hinted");
  setTimeout(() => target.classList.remove("hinted"), 900);
}
