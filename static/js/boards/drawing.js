// A drawing is never changed in place, so Undo only has to return to an earlier one.

/** @typedef {[start: number, end: number]} Jump */
/**
 * @typedef {object} Drawing
 * @property {number} side
 * @property {string} text What the form sends.
 * @property {Jump[]} jumps What the board shows.
 * @property {"unread" | "unreadable"} [textState] Set while `text` may say more than `jumps` does.
 */

const LONGEST_TEXT = 1001; // The server refuses this much, but it still fits in a URL.

/**
 * The jump as text, such as "3-12". The server's art has the same in `data-jump`.
 * @param {Jump} jump
 */
export const jumpKey = (jump) => jump.join("-");

/**
 * @param {number} side
 * @param {Jump[]} jumps
 * @returns {Drawing}
 */
export function drawingOf(side, jumps) {
  const sorted = [...jumps].sort(([one], [other]) => one - other);
  return { side, jumps: sorted, text: sorted.map(jumpKey).join(", ") };
}

/**
 * The drawing with its jumps as the server has read them from its text.
 * @param {Pick<Drawing, "side" | "text">} drawing
 * @param {{jumps: Jump[] | null, readable: Jump[]}} reading
 * @returns {Drawing}
 */
export function asRead({ side, text }, { jumps, readable }) {
  return jumps ? { side, text, jumps } : { side, text, jumps: readable, textState: "unreadable" };
}

/**
 * Removes one copy of a jump, which may have been typed twice.
 * @param {Drawing} drawing
 * @param {Jump} jump
 */
export function without({ side, jumps }, jump) {
  const index = jumps.map(jumpKey).indexOf(jumpKey(jump));
  const others = jumps.filter((_, other) => other !== index);
  return drawingOf(side, others);
}

/**
 * Rows count up from the bottom, and columns from the left.
 * @param {number} square
 * @param {number} side
 */
export function positionOf(square, side) {
  const row = Math.floor((square - 1) / side);
  const along = (square - 1) % side;
  return { row, column: row % 2 ? side - 1 - along : along };
}

/**
 * @param {{row: number, column: number}} position
 * @param {number} side
 * @returns {number} Zero for a position off the board.
 */
export function squareAt({ row, column }, side) {
  if (Math.min(row, column) < 0 || Math.max(row, column) >= side) return 0;
  return row * side + (row % 2 ? side - column : column + 1);
}

/** @param {Drawing} drawing */
export const queryOf = ({ side, text }) =>
  new URLSearchParams({ side: `${side}`, jumps: text.slice(0, LONGEST_TEXT) });

/**
 * @param {Jump} jump
 * @param {number} side
 */
export const fits = ([start, end], side) => start < side * side && end <= side * side;
