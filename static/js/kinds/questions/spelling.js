// This module shows a child where a typed answer differs from the right one.
import { element } from "../../common/dom.js";
import { LETTER_WITH_ACCENTS } from "./characters.js";

/**
 * An accent stays with its letter.
 * @param {string} text
 * @returns {string[]}
 */
const lettersOf = (text) => text.match(LETTER_WITH_ACCENTS) ?? [];

/**
 * Returns the letters that count, each with its place. The server ignores the same things.
 * @param {string} text
 */
const significant = (text) =>
  lettersOf(text.replace(/[.\s]+$/, ""))
    .map((letter, place) => ({
      letter: letter
        .normalize()
        .toLowerCase()
        .replace(/[‘’`´]/, "'"),
      place,
    }))
    .filter(({ letter }) => letter.trim());

/**
 * Finds the places of the letters that each text has and the other lacks.
 * @param {string} given
 * @param {string} right
 */
function compare(given, right) {
  const [ours, theirs] = [significant(given), significant(right)];
  // `shared[i][j]` is the length of the longest common subsequence from those two letters on.
  const shared = Array.from({ length: ours.length + 1 }, () => Array(theirs.length + 1).fill(0));
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      const isSame = ours[i].letter === theirs[j].letter;
      shared[i][j] = isSame
        ? shared[i + 1][j + 1] + 1
        : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  const [surplus, missing] = [ours, theirs].map((one) => new Set(one.map(({ place }) => place)));
  for (let i = 0, j = 0; i < ours.length && j < theirs.length; ) {
    if (ours[i].letter === theirs[j].letter) {
      surplus.delete(ours[i++].place);
      missing.delete(theirs[j++].place);
    } else if (shared[i + 1][j] >= shared[i][j + 1]) i++;
    else j++;
  }
  const likeness = shared[0][0] / Math.max(ours.length, theirs.length, 1);
  return { right, surplus, missing, likeness };
}

/**
 * Compares what was typed with the right answer that is most like it.
 * @param {string} given
 * @param {string[]} rightAnswers
 */
export const nearest = (given, rightAnswers) =>
  rightAnswers.map((right) => compare(given, right)).sort((a, b) => b.likeness - a.likeness)[0];

/**
 * Marks some letters of an element's text, and leaves its `textContent` as it was.
 * @param {Element} target
 * @param {Set<number>} places
 */
export function markLetters(target, places) {
  const letters = lettersOf(target.textContent ?? "");
  target.replaceChildren(
    ...letters.map((letter, place) => (places.has(place) ? element("mark", [letter]) : letter)),
  );
  target.normalize();
}
