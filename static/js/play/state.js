/**
 * Holds the game as the server sent it, and counts the moves shown. It has no DOM code and no
 * rules.
 */
export class Game {
  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.latest = setup.update;
    this.moves = [...setup.update.moves];
    this.shown = this.moves.length;
    this.clockOffset = Date.now() - Date.parse(setup.now);
    /** @type {"opening" | "up" | "down" | "deleted"} */
    this.connection = "opening";
    this.kind = /** @type {Kind} */ ({}); // `Play` sets it, before anything is drawn.
  }

  /**
   * Applies an update. Returns false if it does not continue the moves that we have, as happens
   * when the server is restored from a backup.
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
    // Some fields, such as the rules, come only in a socket's first update.
    this.latest = { ...this.latest, ...update };
    return true;
  }

  get rules() {
    return this.latest.rules;
  }

  /** Returns each seat's chance before the first move, or null while the server works them out. */
  get opening() {
    return this.latest.opening;
  }

  /** Returns the moves that have arrived but have not been shown yet. */
  get backlog() {
    return this.moves.slice(this.shown);
  }

  /** Returns the position on screen, which lags behind the server's while a move is animated. */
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

  /** Returns the number of the last move that a player at this screen threw in person. */
  get lastOwnMove() {
    return this.moves.filter((move) => this.holds(move.seat) && !move.stand_in).pop()?.number ?? 0;
  }

  /** @param {number} seat The game must have started. */
  player(seat) {
    return this.latest.players[seat - 1];
  }

  /** @param {string} time It is a time on the server's clock. */
  secondsSince(time) {
    return (Date.now() - this.clockOffset - Date.parse(time)) / 1000;
  }

  /** @param {number | null} seat */
  holds(seat) {
    return seat !== null && this.latest.you.includes(seat);
  }

  /**
   * Says whether a person at this screen throws for a seat.
   * @param {number | null} seat
   */
  plays(seat) {
    return this.holds(seat) && !this.player(seat ?? 0).robot;
  }

  /**
   * Says whether this is the screen's only seat. On a shared screen, "you" would be ambiguous.
   * @param {number | null} seat
   */
  isOnlySeat(seat) {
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
      turn: next?.seat ?? (this.latest.hold === "ended" ? null : this.latest.turn),
      winner: next ? null : this.latest.winner,
      chances: move?.chances ?? this.opening ?? squares.map(() => 1 / squares.length),
    };
  }
}
