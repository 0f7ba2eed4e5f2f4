import { throwDie } from "./chance.js";
import { Quiz } from "./quiz.js";
import { lookUp } from "./throws.js";

/** @param {Pick<SavedGame, "board" | "dice" | "finish">} choices */
export const keyOf = ({ board, dice, finish }) => `${board} ${dice} ${finish}`;

/** Takes the server's place: it receives the page's messages, and answers with updates. */
export class Referee {
  #data;
  #saved;
  #moved;
  #quiz;
  #robotTimer = 0;

  /**
   * @param {OfflineData} data
   * @param {SavedGame} saved It is changed in place.
   * @param {() => void} moved Called after each move.
   */
  constructor(data, saved, moved) {
    this.#data = data;
    this.#saved = saved;
    this.#moved = moved;
    this.#quiz = data.deck && new Quiz(data.deck, saved);
    if (!saved.card) this.#quiz?.draw(saved.players[0]);
  }

  /** @param {ClientMessage} message */
  receive(message) {
    const { moves, players } = this.#saved;
    const turn = this.#turn;
    if (!turn) return;
    if (message.type === "roll" && message.after === moves.length) this.#move(turn, message);
    // Robot waits until the page has shown the last move.
    if (message.type === "watching" && message.shown === moves.length && players[turn - 1].robot) {
      this.#robotTimer ||= setTimeout(() => {
        this.#robotTimer = 0;
        this.#move(turn, this.#quiz?.robotChoice() ?? {});
      }, this.#data.robotSeconds * 1000);
    }
  }

  /** @returns {Update} */
  get update() {
    const { moves, players, startedAt } = this.#saved;
    const [turn, winner] = [this.#turn, this.#winner];
    const started = new Date(startedAt).toISOString();
    const seats = players.map((player, index) => this.#describe(player, index + 1));
    return {
      type: "update",
      status: winner ? "finished" : "playing",
      rules: { ...this.#game.rules, seats: seats.length, ...(this.#quiz && { kind: "questions" }) },
      players: seats,
      you: seats.filter(({ robot }) => !robot).map(({ seat }) => seat),
      turn,
      winner,
      moves: [...moves],
      last: moves.length,
      score: players.map(({ wins }) => wins),
      question: turn && this.#quiz ? this.#quiz.question : null,
      since: started,
      changed: started,
      cancelled: false,
      follows: null,
      opening: null,
      rematch: null,
      rematch_by: null,
      request: null,
    };
  }

  get #game() {
    return this.#data.games[keyOf(this.#saved)];
  }

  get #winner() {
    const last = this.#saved.moves.at(-1);
    return last?.square === this.#game.table.goal ? last.seat : null;
  }

  get #turn() {
    const last = this.#saved.moves.at(-1);
    if (this.#winner) return null;
    if (!last) return 1;
    return last.again ? last.seat : (last.seat % this.#saved.players.length) + 1;
  }

  /**
   * @param {number} seat
   * @param {Choice} choice
   */
  #move(seat, choice) {
    const { moves, players } = this.#saved;
    const { rules, table } = this.#game;
    const asked = this.#quiz?.mark(players[seat - 1], choice);
    const dice = Array.from({ length: asked?.correct === false ? 1 : rules.dice }, throwDie);
    const from = moves.filter((move) => move.seat === seat).pop()?.square ?? 0;
    const about = { number: moves.length + 1, seat, at: new Date().toISOString(), stand_in: false };
    const chances = players.map(() => 1 / players.length); // The page does not show them.
    moves.push({ ...about, ...lookUp(table, from, dice), chances, asked });
    const turn = this.#turn;
    if (turn) this.#quiz?.draw(players[turn - 1]);
    else players[seat - 1].wins += 1;
    this.#moved();
  }

  /**
   * @param {Entrant} player
   * @param {number} seat
   * @returns {Player}
   */
  #describe({ name, label, robot }, seat) {
    const namesakes = this.#saved.players.filter(
      (other) => other.name.toLowerCase() === name.toLowerCase(),
    );
    const alike = Boolean(name) && namesakes.length > 1;
    const presence = { online: true, seen: null, stand_in: false, left: false };
    return { seat, name, label, robot, alike, token: this.#data.tokens[label - 1], ...presence };
  }
}
