// This module holds the rules of the sheet's rows, so that a row turns amber as she types, even
// with no connection. The server checks every row again when it is saved.

/**
 * @typedef {{text: string, isRight: boolean}} Option
 *
 * @typedef {object} Row
 * @property {string} id Its place in the list that was read. A row that she added has none.
 * @property {string} text
 * @property {Option[]} options
 * @property {string} reason Why it could not be used when it was read.
 * @property {string} source All the cells of a row that could not be used.
 * @property {boolean} [isEdited]
 * @property {boolean} [isRemoved]
 *
 * @typedef {{question: number, answer: number, right: number, wrong: number}} Limits
 */

/** These reasons follow from the cells. Any other stays until she changes or accepts its row. */
const COMPUTED = [
  "no_question",
  "no_answer",
  "no_right_answer",
  "nothing_to_borrow",
  "long_question",
  "long_answer",
  "too_many_answers",
];

/** @returns {Row} */
export const blankRow = () => ({
  id: "",
  text: "",
  options: [{ text: "", isRight: true }],
  reason: "",
  source: "",
  isEdited: true,
});

/** @param {Row} row */
export const filledOptions = (row) => row.options.filter(({ text }) => text.trim());

/** @param {Row} row */
export const isKept = (row) => !row.isRemoved && Boolean(row.text.trim() || filledOptions(row)[0]);

/** @param {Row} row */
export const readersDoubt = ({ reason }) => (COMPUTED.includes(reason) ? "" : reason);

/**
 * Returns what is wrong with the cells of each row, or an empty string.
 * @param {Row[]} rows
 * @param {Limits} limits
 */
export function faults(rows, limits) {
  const options = rows.filter(isKept).flatMap(filledOptions);
  const rights = options.filter(({ isRight }) => isRight);
  const canBorrow = rights.some(({ text }) => text !== rights[0].text);
  return rows.map((row) => {
    if (!isKept(row)) return "";
    const filled = filledOptions(row);
    const right = filled.filter(({ isRight }) => isRight).length;
    const wrong = filled.length - right;
    if (!row.text.trim()) return "no_question";
    if (wrong && !right) return "no_right_answer";
    if (options.length && !right) return "no_answer";
    if (isLonger(row.text, limits.question)) return "long_question";
    if (filled.some(({ text }) => isLonger(text, limits.answer))) return "long_answer";
    if (right > limits.right || wrong > limits.wrong) return "too_many_answers";
    return right && !wrong && !canBorrow ? "nothing_to_borrow" : "";
  });
}

/**
 * An emoji is one character to the server, and two to `length`.
 * @param {string} text
 * @param {number} limit
 */
const isLonger = (text, limit) => text.length > limit && [...text.trim()].length > limit;

/**
 * Only pairs can be turned round, because wrong answers would not fit the other direction.
 * @param {Row[]} rows
 */
export function arePairs(rows) {
  const counts = rows.filter(isKept).map((row) => filledOptions(row).length);
  return counts.includes(1) && counts.every((count) => count <= 1);
}

/** @param {Row[]} rows */
export function swap(rows) {
  for (const row of rows) {
    const [answer, another] = filledOptions(row);
    if (answer && !another) [row.text, answer.text] = [answer.text, row.text];
  }
}

/**
 * Returns the rows of a new reading, but keeps every row that she has changed, added or removed.
 * @param {Row[]} fresh
 * @param {Row[]} rows
 */
export function withEdits(fresh, rows) {
  const hers = rows.filter((row) => row.isEdited || row.isRemoved);
  const byId = new Map(hers.map((row) => [row.id, row]));
  const ids = new Set(fresh.map(({ id }) => id));
  const others = hers.filter((row) => !ids.has(row.id) && isKept(row));
  return [...fresh.map((row) => byId.get(row.id) ?? row), ...others];
}
