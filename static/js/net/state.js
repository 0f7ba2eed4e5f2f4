/** What the server has said, and how much of it the player has seen. No DOM, and no rules. */
export class Game {
  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.latest = setup.update;
    this.moves = [...setup.update.moves];
    this.shown = this.moves.length;
    this.rules = /** @type {Rules} */ (setup.update.rules);
    this.opening = /** @type {number[]} */ (setup.update.opening);
    this.clockError = Date.now() - Date.parse(setup.now);
    /** @type {"opening" | "up" | "down" | "deleted"} */
    this.line = "opening";
  }

  /**
   * Take an update. False if it does not follow on from ours, as after restoring a backup: then
   * the server has fewer moves, or other ones, or a game that has not started.
   * @param {Update} update
   */
  accept(update) {
    const known = update.last - update.moves.length;
    if (known > this.moves.length || update.last < this.moves.length) return false;
    if (known && update.follows !== this.moves[known - 1].at) return false;
    if (update.status === "waiting" && this.latest.status !== "waiting") return false;
    if (update.moves.some(({ number, at }) => (this.moves[number - 1]?.at ?? at) !== at)) {
      return false;
    }
    this.moves.push(...update.moves.slice(this.moves.length - known));
    this.latest = update;
    this.rules = update.rules ?? this.rules;
    this.opening = update.opening ?? this.opening;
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

  /** The number of the last move that was made on this screen's behalf by its own players. */
  get lastOwnMove() {
    return this.moves.filter((move) => this.holds(move.seat) && !move.stand_in).pop()?.number ?? 0;
  }

  /** @param {number} seat Of a game that has started. */
  player(seat) {
    return this.latest.players[seat - 1];
  }

  /** @param {string} time By the server's clock. */
  secondsSince(time) {
    return (Date.now() - this.clockError - Date.parse(time)) / 1000;
  }

  /** @param {number | null} seat */
  holds(seat) {
    return seat !== null && this.latest.you.includes(seat);
  }

  /**
   * Whether somebody at this screen throws for a seat.
   * @param {number | null} seat
   */
  plays(seat) {
    return this.holds(seat) && !this.player(seat ?? 0).robot;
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
    const squares = Array(this.rules.seats).fill(0);
    for (const { seat, square } of this.moves.slice(0, count)) squares[seat - 1] = square;
    const move = this.moves[count - 1];
    const next = this.moves[count];
    return {
      move,
      squares,
      turn: next ? next.seat : this.latest.turn,
      winner: next ? null : this.latest.winner,
      chances: move?.chances ?? this.opening,
    };
  }
}
