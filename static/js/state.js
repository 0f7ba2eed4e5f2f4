/** What the server has said, and how much of it the player has seen. No DOM, and no rules. */
export class Game {
  /**
   * @param {Update} update An update that holds every move so far.
   * @param {number} openingOdds
   */
  constructor(update, openingOdds) {
    this.latest = update;
    this.moves = [...update.moves];
    this.shown = this.moves.length;
    this.openingOdds = openingOdds;
  }

  /**
   * Take an update, dropping any move that we have. False if it does not follow on from ours.
   * @param {Update} update
   */
  accept(update) {
    for (const move of update.moves) {
      if (move.number === this.moves.length + 1) this.moves.push(move);
    }
    if (update.last !== this.moves.length) return false;
    this.latest = update;
    return true;
  }

  /** The moves that have arrived and are still to be shown. */
  get backlog() {
    return this.moves.slice(this.shown);
  }

  /** What the page may show. It lags behind the server until the token arrives. */
  get present() {
    return this.after(this.shown);
  }

  get status() {
    return this.backlog.length ? "playing" : this.latest.status;
  }

  get score() {
    const unseenWinner = this.backlog.length ? this.latest.winner : null;
    return this.latest.score.map((wins, index) => wins - Number(index + 1 === unseenWinner));
  }

  /** @param {number | null} seat */
  holds(seat) {
    return seat !== null && this.latest.you.includes(seat);
  }

  /**
   * Whether "you" is this seat's player. On a shared screen it would not say who.
   * @param {number | null} seat
   */
  isOnly(seat) {
    return this.holds(seat) && this.latest.you.length === 1;
  }

  /**
   * @param {number} count
   * @returns {Position}
   */
  after(count) {
    const made = this.moves.slice(0, count);
    const move = made.at(-1);
    const next = this.moves[count];
    return {
      move,
      squares: [1, 2].map((seat) => made.findLast((one) => one.seat === seat)?.square ?? 0),
      turn: next ? next.seat : this.latest.turn,
      winner: next ? null : this.latest.winner,
      odds: move?.odds ?? this.openingOdds,
    };
  }
}

/** @param {Move} move */
export const isDouble = (move) => move.dice[0] === move.dice[1];

/** @param {Move} move */
export const landing = (move) => move.steps.at(-1) ?? 0;

/**
 * The step at which the count turns round, or -1.
 * @param {Move} move
 */
export const bounceStep = (move) => move.steps.findIndex((at, i) => at > move.steps[i + 1]);

/**
 * A seat's chance as a whole percentage. Only a finished game reads 0 or 100.
 * @param {Position} position
 * @param {number} seat
 */
export function percent({ odds, winner }, seat) {
  const first = winner ? odds * 100 : Math.min(99, Math.max(1, Math.round(odds * 100)));
  return seat === 1 ? first : 100 - first;
}
