// Asks the server for a drawing's art and figures: one question at a time, about the latest only.
import { queryOf } from "./drawing.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */
/**
 * @typedef {object} Answer
 * @property {import("./drawing.js").Jump[] | null} jumps Null if they could not be read.
 * @property {import("./drawing.js").Jump[]} readable The ones that could.
 * @property {number[]} at_fault
 * @property {string} art
 * @property {string} verdict
 */

const PAUSE_MS = 120; // Lets a burst of taps or keys become one question.
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
const PATIENCE_MS = 15000;

/**
 * @param {string} url
 * @param {{answered: (answer: Answer) => void, connected: (is: boolean) => void}} listener
 * @returns {(drawing: Drawing) => void}
 */
export function previewer(url, { answered, connected }) {
  /** @type {Drawing | null} */
  let wanted = null;
  let asking = false;
  let failures = 0;
  let timer = 0;

  /** @param {number} milliseconds */
  function askIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(ask, milliseconds);
  }

  async function ask() {
    const asked = wanted;
    if (asking || !asked) return;
    asking = true;
    const answer = await answerFor(asked);
    asking = false;
    failures = answer ? 0 : failures + 1;
    if (!answer) {
      askIn(Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * failures) * (0.5 + Math.random()));
    } else if (asked === wanted) {
      wanted = null;
      answered(answer);
    } else {
      askIn(0);
    }
  }

  /**
   * @param {Drawing} drawing
   * @returns {Promise<Answer | null>}
   */
  async function answerFor(drawing) {
    const giveUp = new AbortController();
    const patience = setTimeout(() => giveUp.abort(), PATIENCE_MS);
    try {
      const response = await fetch(`${url}?${queryOf(drawing)}`, { signal: giveUp.signal });
      connected(response.status < 500);
      return response.ok ? await response.json() : null;
    } catch {
      connected(false);
      return null;
    } finally {
      clearTimeout(patience);
    }
  }

  addEventListener("online", () => askIn(0));
  return (drawing) => {
    wanted = drawing;
    askIn(PAUSE_MS);
  };
}
