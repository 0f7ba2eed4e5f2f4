// Counting mode: the child moves the token by tapping each square, and hears its number.
import "../play.js"; // This keeps what both modules use in one bundle.
import { drawing, find } from "../dom.js";
import { fill } from "../panel/words.js";
import { gettext } from "../translate.js";
import * as sound from "./sound.js";
import { cell, centre } from "./tokens.js";

const REACH = 0.62; // Of a square, from its centre. Small fingers land a little outside.
const HAND =
  "M0 0q5 0 5 6v17l4-1q5 0 6 4 6-2 8 3 7 0 7 7v12q0 14-13 15H4q-6 0-10-7l-11-17q0-7 7-4l5 6V6q0-6 5-6z";

/**
 * @param {AbortSignal} skip
 * @param {(beforeHop: (square: number) => Promise<void>) => Promise<void>} perform
 */
export async function count(skip, perform) {
  const size = cell();
  const target = drawing(
    "g",
    { id: "next-square", tabindex: 0, role: "button" },
    drawing("rect", { x: -size / 2, y: -size / 2, width: size, height: size, rx: size / 8 }),
    drawing(
      "g",
      { transform: `translate(${size / 6} ${size / 8}) scale(${size / 90})` },
      drawing("path", { d: HAND }),
    ),
  );
  const board = find("#board");
  const hadFocus = document.activeElement === find("#roll");
  try {
    await perform(async (square) => {
      if (skip.aborted) return;
      const { x, y } = centre(square);
      target.setAttribute("transform", `translate(${x} ${y})`);
      target.setAttribute("data-square", String(square));
      target.setAttribute(
        "aria-label",
        fill(gettext("Move to square {square}"), { square }).join(""),
      );
      if (!target.isConnected) {
        board.setAttribute("role", "group"); // An image would hide the button inside it.
        find("#tokens").after(target);
        find("#skip").hidden = false;
        if (hadFocus) target.focus();
      }
      await tapped(target, skip);
      if (!skip.aborted) say(square);
    });
  } finally {
    const holdsFocus = [target, document.body].some((one) => one === document.activeElement);
    target.remove();
    board.setAttribute("role", "img");
    if (holdsFocus) find("#roll").focus({ preventScroll: true });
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

/**
 * Silent without a voice for the language: another's accent would teach the wrong word.
 * @param {number} number
 */
function say(number) {
  const language = document.documentElement.lang;
  const voices = window.speechSynthesis
    ?.getVoices()
    .filter(({ lang }) => lang.startsWith(language));
  if (sound.muted.isOn || !voices?.length) return;
  const words = new SpeechSynthesisUtterance(String(number));
  const voice = voices.find(({ lang }) => lang === navigator.language) ?? voices[0];
  words.lang = voice.lang;
  speechSynthesis.cancel();
  speechSynthesis.speak(words);
}

window.speechSynthesis?.getVoices(); // Some browsers only begin to load them now.
