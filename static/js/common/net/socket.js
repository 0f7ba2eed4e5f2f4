import { PROBE_URL } from "./page.js";

// A dead socket can look open, so we ping it. With these timings we notice within ten seconds.
const PING_MS = 3000;
const ANSWER_TIMEOUT_MS = 6000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 4000;
const PROBE_TIMEOUT_MS = 1000;

export const NO_SUCH_GAME = 4404;
const TOO_MANY_SOCKETS = 4409;

/**
 * @typedef {object} Listener
 * @property {() => number} cursor Returns the number of the last move that we have.
 * @property {(update: Update) => void} updated
 * @property {(message: Reaction) => void} reacted
 * @property {(code: string) => void} refused
 * @property {() => void} dropped
 * @property {(code: number) => void} closedForGood The server refused us, so there is no retry.
 */

/**
 * Keeps a websocket open. It detects a dead connection, and reconnects from the last move received.
 */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #probe = null;
  #failures = 0;
  #isClosedForGood = false;
  #retryTimer = 0;
  #deadline = 0;
  #code;
  #listener;
  #route;

  /**
   * @param {string} code
   * @param {Listener} listener
   * @param {"g" | "c"} route Whether the code is a game's or a class's.
   */
  constructor(code, listener, route = "g") {
    this.#route = route;
    this.#code = code;
    this.#listener = listener;
    setInterval(() => this.send({ type: "ping" }), PING_MS);
    document.addEventListener("visibilitychange", () => this.#checkNow());
    addEventListener("online", () => this.#checkNow());
    this.#open();
  }

  /**
   * Connects to another game, as a big screen does after a rematch.
   * @param {string} code
   */
  moveTo(code) {
    this.#code = code;
    this.#close();
    this.#open();
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (message.type === "ping" || message.type === "roll") this.#expectAnswer();
  }

  /**
   * Checks with a fetch that the server is up before opening a socket, because Firefox delays new
   * sockets for up to a minute after failed ones. A timeout does not count as a failure: the fetch
   * may have used a dead connection that the browser kept alive.
   */
  async #probeThenOpen() {
    clearTimeout(this.#retryTimer);
    const probe = new AbortController();
    this.#probe = probe;
    const timer = setTimeout(() => probe.abort(), PROBE_TIMEOUT_MS);
    const isRefused = await fetch(PROBE_URL, {
      method: "HEAD",
      cache: "no-store",
      signal: probe.signal,
    })
      .then(({ status }) => status >= 500)
      .catch(() => !probe.signal.aborted);
    clearTimeout(timer);
    if (this.#probe !== probe || this.#socket) return;
    if (isRefused) this.#handleDisconnect();
    else this.#open();
  }

  #open() {
    clearTimeout(this.#retryTimer);
    const address = `${location.origin.replace("http", "ws")}/ws/${this.#route}/${this.#code}/`;
    this.#socket = new WebSocket(`${address}?after=${this.#listener.cursor()}`);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#handleDisconnect(event.code);
    this.#expectAnswer();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#stopExpecting();
    this.#failures = 0;
    if (message.type === "update") this.#listener.updated(message);
    if (message.type === "reaction") this.#listener.reacted(message);
    if (message.type === "error") this.#listener.refused(message.code);
  }

  #close() {
    this.#stopExpecting();
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  #handleDisconnect(code = 0) {
    this.#close();
    this.#isClosedForGood = code === NO_SUCH_GAME || code === TOO_MANY_SOCKETS;
    if (this.#isClosedForGood) {
      this.#listener.closedForGood(code);
      return;
    }
    this.#listener.dropped();
    // The delay is random, so that pages do not all reconnect at once after a restart.
    const longestDelay = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retryTimer = setTimeout(
      () => this.#probeThenOpen(),
      (longestDelay * (1 + Math.random())) / 2,
    );
  }

  #checkNow() {
    if (this.#socket) this.send({ type: "ping" });
    else if (!this.#isClosedForGood) this.#probeThenOpen();
  }

  #expectAnswer() {
    this.#deadline ||= setTimeout(() => this.#handleDisconnect(), ANSWER_TIMEOUT_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }
}
