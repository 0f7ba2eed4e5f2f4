// What goes over the wire: see docs/interface.md. Only the type checker reads this file.

/**
 * @typedef {object} Move
 * @property {number} number
 * @property {number} seat
 * @property {[number, number]} dice
 * @property {number[]} steps
 * @property {"ladder" | "snake" | null} jump
 * @property {number} square
 * @property {number} odds
 */

/** @typedef {{seat: number, name: string, square: number, online: boolean}} Player */

/**
 * @typedef {object} Update
 * @property {"update"} type
 * @property {"waiting" | "playing" | "finished"} status
 * @property {"friend" | "computer" | "local"} mode
 * @property {number[]} you
 * @property {number | null} turn
 * @property {number | null} winner
 * @property {number} last
 * @property {number[]} score
 * @property {string | null} rematch
 * @property {Player[]} players
 * @property {Move[]} moves
 */

/** @typedef {Update | {type: "pong"} | {type: "error", code: string}} ServerMessage */

/**
 * The game as it stood after some move.
 * @typedef {object} Position
 * @property {Move | undefined} move
 * @property {number[]} squares
 * @property {number | null} turn
 * @property {number | null} winner
 * @property {number} odds
 */

/**
 * A sentence in pieces, so that a name stays text and keeps its own direction.
 * @typedef {(string | {name: string})[]} Phrase
 */
