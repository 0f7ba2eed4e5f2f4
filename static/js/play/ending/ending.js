// This module celebrates the winner of a finished game, and offers the review.
import { all, find } from "../../common/dom.js";
import { loadFragment } from "../../common/net/fragment.js";
import { throwConfetti } from "./confetti.js";

const BUTTONS_AFTER_MS = 1000;
const TAPPING_PAUSE_MS = 1500;
const FINGER_PX = 40;
// While the review is open the address ends with this, so that a reload opens it again.
const REVIEW_HASH = "#how-it-went";

const celebration = find("#celebration");
const buttons = find("#ending");

/**
 * Fetches the ending, and changes nothing on the page until it is shown.
 * @param {Game} game
 * @param {GamePage} gamePage
 */
export async function load(game, gamePage) {
  return new Ending(game, gamePage, await loadFragment(`/g/${game.setup.code}/ending/`));
}

export class Ending {
  #game;
  #gamePage;
  #trophy;
  #links;
  #cheer;
  #wonIn;
  #reviewButton;
  /** @type {Promise<import("../review/review.js").Review | undefined> | undefined} */
  #review;

  /**
   * @param {Game} game
   * @param {GamePage} gamePage
   * @param {ParentNode} fragment
   */
  constructor(game, gamePage, fragment) {
    this.#game = game;
    this.#gamePage = gamePage;
    this.#trophy = find("#trophy", fragment);
    this.#links = find("#ending-links", fragment);
    this.#cheer = find("#cheer", fragment);
    this.#wonIn = find("#won-in", fragment);
    this.#reviewButton = all("#open-review", fragment).at(0); // The offline game has no review.
    this.#reviewButton?.addEventListener("click", () => this.#toggleReview());
  }

  /**
   * Shows the ending or, after an update, keeps it current.
   * @param {boolean} isFresh Whether the game ended just now, and not before the page opened.
   */
  show(isFresh) {
    for (const link of all("[data-before-rematch]", this.#links)) {
      link.hidden = Boolean(this.#game.latest.rematch);
    }
    if (document.body.classList.contains("ended")) return;
    document.body.classList.add("ended");
    celebration.classList.toggle("fresh", isFresh);
    celebration.prepend(this.#trophy);
    find("#winner").classList.remove("unseen");
    find(".caption").append(this.#cheer);
    find(".controls").append(this.#wonIn);
    buttons.append(this.#links);
    buttons.hidden = false;
    if (location.hash === REVIEW_HASH) this.#toggleReview();
    if (!isFresh) return;
    throwConfetti();
    buttons.classList.add("early");
    setTimeout(() => buttons.classList.remove("early"), BUTTONS_AFTER_MS);
    ignoreContinuedTapping();
  }

  /** Clears the page for the next game, which a big screen follows without a reload. */
  remove() {
    document.body.classList.remove("ended");
    find("#winner").classList.add("unseen");
    for (const part of [this.#trophy, this.#links, this.#cheer, this.#wonIn]) part.remove();
  }

  async #toggleReview() {
    if (!this.#reviewButton) return;
    const isOpen = this.#reviewButton.getAttribute("aria-expanded") !== "true";
    this.#reviewButton.setAttribute("aria-expanded", String(isOpen));
    history.replaceState(null, "", location.pathname + (isOpen ? REVIEW_HASH : ""));
    this.#review ??= this.#gamePage.loadLazily(async () => {
      return (await import("../review/review.js")).load(this.#game);
    });
    (await this.#review)?.toggle(isOpen);
    celebration.classList.remove("fresh");
  }
}

/**
 * The buttons are never where Roll was, but they may be where an answer or a die of Tactics was. So
 * somebody who was tapping one spot before they appeared must pause, or move, to press one.
 */
function ignoreContinuedTapping() {
  const listening = new AbortController();
  /** @type {MouseEvent | undefined} */
  let last;
  /** @param {MouseEvent} tap */
  const check = (tap) => {
    const continues =
      last &&
      tap.timeStamp - last.timeStamp < TAPPING_PAUSE_MS &&
      Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < FINGER_PX;
    last = tap;
    if (buttons.classList.contains("early")) return;
    if (!continues) return listening.abort();
    if (!(tap.target instanceof Node && buttons.contains(tap.target))) return;
    tap.preventDefault();
    tap.stopPropagation();
  };
  addEventListener("click", check, { capture: true, signal: listening.signal });
}
