// A dead socket can look open, so we ask. Together these notice within ten seconds.
const PING_MS = 3000;
const PATIENCE_MS = 6000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 4000;

export const NO_SUCH_GAME = 4404;
const TOO_MANY_SOCKETS = 4409;

/**
 * @typedef {object} Listener
 * @property {() => number} cursor The number of the last move that we have.
 * @property {(update: Update) => void} updated
 * @property {(code: string) => void} refused
 * @property {() => void} dropped
 * @property {(code: number) => void} dismissed For good: there will be no retry.
 */

/** A websocket that notices when it has died, and comes back where it left off. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #dismissed = false;
  #retryTimer = 0;
  #deadline = 0;
  #url;
  #listener;

  /**
   * @param {string} code
   * @param {Listener} listener
   */
  constructor(code, listener) {
    this.#url = `${location.origin.replace("http", "ws")}/ws/g/${code}/`;
    this.#listener = listener;
    setInterval(() => this.send({ type: "ping" }), PING_MS);
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("online", () => this.#wake());
    this.#open();
  }

  /** @param {{type: "ping"} | {type: "roll", after: number}} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
  }

  #open() {
    clearTimeout(this.#retryTimer);
    this.#socket = new WebSocket(`${this.#url}?after=${this.#listener.cursor()}`);
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lose(event.code);
    this.#expectAnswer();
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    this.#stopExpecting();
    this.#failures = 0;
    if (message.type === "update") this.#listener.updated(message);
    if (message.type === "error") this.#listener.refused(message.code);
  }

  #lose(code = 0) {
    this.#stopExpecting();
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#dismissed = code === NO_SUCH_GAME || code === TOO_MANY_SOCKETS;
    if (this.#dismissed) {
      this.#listener.dismissed(code);
      return;
    }
    this.#listener.dropped();
    // Jitter keeps everybody from knocking at once after a restart.
    const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retryTimer = setTimeout(() => this.#open(), (ceiling * (1 + Math.random())) / 2);
  }

  #wake() {
    if (this.#socket) this.send({ type: "ping" });
    else if (!this.#dismissed) this.#open();
  }

  #expectAnswer() {
    this.#deadline ||= setTimeout(() => this.#lose(), PATIENCE_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }
}
