// These types describe the messages in docs/interface.md, and the values that modules share. Only
// the type checker reads this file.

/**
 * @typedef {object} Move
 * @property {number} number
 * @property {number} seat
 * @property {number[]} dice
 * @property {number[]} steps
 * @property {"ladder" | "snake" | null} jump
 * @property {number} square
 * @property {number[]} chances
 * @property {boolean} again
 * @property {boolean} stand_in
 * @property {string} at
 * @property {number} [drawn]
 * @property {number} [best]
 * @property {number} [cost]
 * @property {{text: string, given: string | null, right: string[], correct: boolean}} [asked]
 */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {number} label
 * @property {boolean} alike
 * @property {string} token
 * @property {boolean} online
 * @property {string | null} seen
 * @property {boolean} robot
 * @property {boolean} stand_in
 * @property {boolean} left
 * @property {true} [sits_out]
 * @property {number[]} [hand]
 */

/**
 * @typedef {object} Rules
 * @property {number} seats
 * @property {number} dice
 * @property {string} finish
 * @property {{side: number}} board
 * @property {"questions" | "tactics"} [kind]
 */

/**
 * @typedef {object} Update
 * @property {"update"} type
 * @property {"waiting" | "playing" | "finished"} status
 * @property {number[]} you
 * @property {number | null} turn
 * @property {string} since
 * @property {number | null} winner
 * @property {number} last
 * @property {number[]} score
 * @property {string | null} rematch
 * @property {number | null} rematch_by
 * @property {"paused" | "ended" | null} [hold] Only in a class.
 * @property {boolean} cancelled
 * @property {number | null} request
 * @property {Player[]} players
 * @property {string | null} follows
 * @property {Move[]} moves
 * @property {{text: string, options: string[], lettered?: true} | null} question
 * @property {Rules} [rules]
 * @property {number[] | null} [opening]
 * @property {number[][]} [dealt]
 * @property {Destination[]} [destinations]
 */

/** @typedef {{die: number, landing: number, jump: Move["jump"], square: number}} Destination */

/** @typedef {{type: "reaction", seat: number, reaction: string}} Reaction */
/** @typedef {Update | Reaction | {type: "pong"} | {type: "error", code: string}} ServerMessage */

/**
 * @typedef {{type: "ping" | "hidden"} | {type: "roll", after: number} & Choice
 *   | {type: "watching", shown: number} | {type: "react", reaction: string}} ClientMessage
 */

/**
 * The server embeds this in a game's page.
 * @typedef {object} Setup
 * @property {Update} update It includes the rules and every move so far.
 * @property {string} code
 * @property {string} now
 * @property {number} standInSeconds
 * @property {boolean} counting
 * @property {boolean} adding
 * @property {string} switchKey The menu's counting switches are remembered under this key.
 */

/**
 * A position is the state of the game after some move.
 * @typedef {object} Position
 * @property {Move | undefined} move
 * @property {number[]} squares
 * @property {number | null} turn
 * @property {number | null} winner
 * @property {number[]} chances
 */

/**
 * A phrase is a sentence in pieces, so that each name can be isolated as text with its own
 * direction.
 * @typedef {(string | {name: string})[]} Phrase
 */

/**
 * The game page's script passes these functions to the modules that it imports lazily.
 * @typedef {object} GamePage
 * @property {(message: ClientMessage) => void} send
 * @property {(message: string) => void} showNotice
 * @property {<T>(loading: () => Promise<T>) => Promise<T | undefined>} loadLazily
 * @property {(code: string) => void} switchToGame
 */

/** @typedef {{answer?: number, die?: number}} Choice What a player sends with a roll. */

/**
 * A kind of game changes the page through these hooks. The plain game has only `controls`.
 * @typedef {object} Kind
 * @property {HTMLElement} controls It takes the focus in place of Roll, so it must be focusable.
 * @property {(canRoll: boolean) => void} [showControls] It is called after every change, and once a
 *   second, so it should leave alone whatever has not changed.
 * @property {(position: Position) => void} [showPosition] It is called after each move, and with
 *   earlier positions in a replay or in the recap of missed moves.
 * @property {(move: Move, skip: AbortSignal, letOthersPlay: () => void) => Promise<void>} [beforeMove]
 *   It runs before a new move is shown, even with animations off. If it waits for the player, it
 *   calls `letOthersPlay`, so that Robot does not wait too.
 * @property {(move: Move, skip: AbortSignal) => Promise<void>} [throwDice] It replaces the tumble
 *   of the dice in every animation of a move.
 * @property {(move: Move, skip: AbortSignal) => Promise<void>} [afterMove] It ends every animation
 *   of a move, once the token has arrived.
 * @property {(move: Move, usual: Phrase, isSpoken: boolean) => Phrase} [describe] It rewrites a
 *   move's line in the log, or what a screen reader hears of that line.
 * @property {() => void} [remove] The table is going on to another game. The kind's own markup and
 *   stylesheet are removed for it.
 */

/**
 * Each module in `kinds/` exports this as `create`. `roll` does nothing unless the player can roll.
 * @typedef {(game: Game, roll: (choice: Choice) => void) => Kind} CreateKind
 */

/** @typedef {import("../play/state.js").Game} Game */
