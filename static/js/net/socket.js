// A dead socket can look open, so we ask. Together these notice within ten seconds.
const PING_MS = 3000;
const PATIENCE_MS = 6000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 4000;
const KNOCK_MS = 1000;
const DOOR = "/static/img/icon.svg"; // The cheapest thing that only a running server answers.

export const NO_SUCH_GAME = 4404;
const TOO_MANY_SOCKETS = 4409;

/**
 * @typedef {object} Listener
 * @property {() => number} cursor The number of the last move that we have.
 * @property {(update: Update) => void} updated
 * @property {(message: Reaction) => void} reacted
 * @property {(code: string) => void} refused
 * @property {() => void} dropped
 * @property {(code: number) => void} dismissed For good: there will be no retry.
 */

/** A websocket that notices when it has died, and comes back where it left off. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #knocking = null;
  #failures = 0;
  #dismissed = false;
  #retryTimer = 0;
  #deadline = 0;
  #code;
  #listener;

  /**
   * @param {string} code
   * @param {Listener} listener
   */
  constructor(code, listener) {
    this.#code = code;
    this.#listener = listener;
    setInterval(() => this.send({ type: "ping" }), PING_MS);
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("online", () => this.#wake());
    this.#open();
  }

  /**
   * Go on to another game, as a table does after a rematch.
   * @param {string} code
   */
  moveTo(code) {
    this.#code = code;
    this.#hangUp();
    this.#open();
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (message.type === "ping" || message.type === "roll") this.#expectAnswer();
  }

  /**
   * Firefox holds a socket back for up to a minute after failed ones, so a fetch knocks first. Only
   * a refusal stops us: silence may be a dead connection that the browser has kept for fetches.
   */
  async #knock() {
    clearTimeout(this.#retryTimer);
    const knock = new AbortController();
    this.#knocking = knock;
    const timer = setTimeout(() => knock.abort(), KNOCK_MS);
    const isRefused = await fetch(DOOR, { method: "HEAD", cache: "no-store", signal: knock.signal })
      .then(({ status }) => status >= 500)
      .catch(() => !knock.signal.aborted);
    clearTimeout(timer);
    if (this.#knocking !== knock || this.#socket) return;
    if (isRefused) this.#lose();
    else this.#open();
  }

  #open() {
    clearTimeout(this.#retryTimer);
    const address = `${location.origin.replace("http", "ws")}/ws/g/${this.#code}/`;
    this.#socket = new WebSocket(`${address}?after=${this.#listener.cursor()}`);
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lose(event.code);
    this.#expectAnswer();
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    this.#stopExpecting();
    this.#failures = 0;
    if (message.type === "update") this.#listener.updated(message);
    if (message.type === "reaction") this.#listener.reacted(message);
    if (message.type === "error") this.#listener.refused(message.code);
  }

  #hangUp() {
    this.#stopExpecting();
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  #lose(code = 0) {
    this.#hangUp();
    this.#dismissed = code === NO_SUCH_GAME || code === TOO_MANY_SOCKETS;
    if (this.#dismissed) {
      this.#listener.dismissed(code);
      return;
    }
    this.#listener.dropped();
    // Jitter keeps everybody from knocking at once after a restart.
    const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retryTimer = setTimeout(() => this.#knock(), (ceiling * (1 + Math.random())) / 2);
  }

  #wake() {
    if (this.#socket) this.send({ type: "ping" });
    else if (!this.#dismissed) this.#knock();
  }

  #expectAnswer() {
    this.#deadline ||= setTimeout(() => this.#lose(), PATIENCE_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }
}
