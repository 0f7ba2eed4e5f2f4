import { all, announce, badge, find } from "../../common/dom.js";
import { sound, writeIfChanged } from "../../play/parts.js";
import { showFaces } from "./hands.js";
import { showMarks } from "./marks.js";
import { say } from "./sentences.js";

/**
 * @typedef {object} Contents
 * @property {number[]} hand
 * @property {string} token The token of the player who holds it.
 * @property {Destination[]} destinations There is one for each die, or none if it is not their turn.
 * @property {boolean} isOwn Whether somebody at this screen chooses among them.
 */

/**
 * The three large dice, and the button that plays the chosen one. Choosing a die and playing it are
 * separate controls, so that neither a slip nor a double tap can make a move.
 */
export class Tray {
  slots = all("#hand .slot");
  moveButton = find("#move");
  /** @type {Contents} */
  #contents = { hand: [], token: "", destinations: [], isOwn: false };
  #canRoll = false;
  // These are places in the hand, or -1. A die is pointed at by the mouse or by the focus.
  chosen = -1;
  #pointedAt = -1;
  #goal;

  /**
   * @param {number} goal
   * @param {(die: number) => void} play
   * @param {AbortSignal} signal It stops the listener that is outside the tray.
   */
  constructor(goal, play, signal) {
    this.#goal = goal;
    this.slots.forEach((slot, place) => {
      // A click with no `detail` came from a key, and the focus then stays where its user put it.
      slot.addEventListener("click", ({ detail }) => {
        if (detail) this.#chooseForEnter(place);
        else this.#choose(place);
      });
      slot.addEventListener("focus", () => this.#pointAt(place));
      slot.addEventListener("blur", () => this.#pointAt(-1));
      slot.addEventListener(
        "pointerenter",
        (it) => it.pointerType === "mouse" && this.#pointAt(place),
      );
      slot.addEventListener("pointerleave", () => this.#pointAt(-1));
    });
    this.moveButton.addEventListener("click", () => {
      if (this.chosen >= 0) play(this.#contents.hand[this.chosen]);
      else if (this.#canRoll) this.#askForADie();
    });
    find("#hand").addEventListener("keydown", (event) => this.#chooseByKey(event));
    // A click would be lost: a die loses the focus first, which redraws the mark under the finger.
    find("#stage").addEventListener("mousedown", (event) => this.#chooseOnBoard(event), { signal });
  }

  /** @param {Contents} contents */
  show(contents) {
    this.#contents = contents;
    // A mouse that is resting on a die must not seem to recommend it.
    this.chosen = this.#pointedAt = -1;
    showFaces(this.slots, contents.hand);
    find("#holder").replaceChildren(badge(contents.token));
    this.slots.forEach((slot, place) => {
      const destination = contents.destinations[place];
      const way = destination ? this.#wayTo(destination) : "";
      slot.dataset.way = way;
      slot.setAttribute("aria-label", this.#describe(place));
      find("use", slot).setAttribute("href", `#way-${way || "step"}`);
      find("b", slot).textContent = String(destination?.square ?? "");
    });
    this.#showChoice();
  }

  /** Takes the marks off the board while a move is animated, and leaves the dice as they are. */
  close() {
    this.#contents = { ...this.#contents, destinations: [] };
    this.chosen = -1;
    this.#showChoice();
  }

  /** @param {boolean} canRoll */
  enable(canRoll) {
    if (canRoll === this.#canRoll) return;
    this.#canRoll = canRoll;
    this.#showChoice();
  }

  announceOptions() {
    const { hand } = this.#contents;
    announce([[...new Set(hand.map((_, place) => this.#describe(place)))].join(" ")]);
  }

  get #isOpen() {
    return this.#contents.isOwn && this.#contents.destinations.length > 0;
  }

  /** @param {Destination} destination */
  #wayTo({ jump, square }) {
    return square === this.#goal ? "goal" : (jump ?? "step");
  }

  /** @param {number} place */
  #describe(place) {
    const destination = this.#contents.destinations[place];
    if (!destination) return String(this.#contents.hand[place]);
    const { die, landing, square } = destination;
    return say(this.#wayTo(destination), { die, landing, square }).join("");
  }

  /** @param {number} place */
  #choose(place) {
    if (!this.#isOpen || place < 0) return;
    this.chosen = place;
    this.#pointedAt = -1;
    sound.step(0);
    this.#showChoice();
  }

  /**
   * Chooses a die, and puts the focus on Move, where Enter then plays it.
   * @param {number} place
   */
  #chooseForEnter(place) {
    if (this.#isOpen) this.moveButton.focus({ preventScroll: true });
    this.#choose(place);
  }

  /** @param {number} place */
  #pointAt(place) {
    this.#pointedAt = place;
    this.#showChoice();
  }

  /**
   * An arrow or a die's number chooses it.
   * @param {KeyboardEvent} event
   */
  #chooseByKey(event) {
    if (!this.#isOpen || event.altKey || event.ctrlKey || event.metaKey) return;
    const { hand } = this.#contents;
    let place = hand.indexOf(Number(event.key));
    if (event.key === "ArrowRight") place = (this.chosen + 1) % hand.length;
    if (event.key === "ArrowLeft") place = (this.chosen > 0 ? this.chosen : hand.length) - 1;
    if (place < 0) return;
    event.preventDefault();
    this.#chooseForEnter(place);
    announce([this.#describe(place)]);
  }

  /** @param {MouseEvent} event */
  #chooseOnBoard(event) {
    const { target } = event;
    const die = target instanceof Element && target.closest(".landing")?.getAttribute("data-die");
    if (!die) return;
    event.preventDefault(); // The browser would take the focus out of the tray.
    this.#chooseForEnter(this.#contents.hand.indexOf(Number(die)));
  }

  #askForADie() {
    sound.hint();
    this.announceOptions();
    find("#hand").classList.add("hinted");
    setTimeout(() => document.querySelector("#hand")?.classList.remove("hinted"), 600);
  }

  #showChoice() {
    const { destinations, token } = this.#contents;
    const chosen = destinations[this.chosen];
    this.slots.forEach((slot, place) => {
      slot.setAttribute("aria-pressed", String(place === this.chosen));
      slot.setAttribute("aria-disabled", String(!this.#isOpen));
    });
    const waiting = say(this.#isOpen ? "pick" : "wait");
    // WebKit drops a click if the button's text is replaced between the press and the release.
    writeIfChanged(this.moveButton, chosen ? say("move", { square: chosen.square }) : waiting);
    this.moveButton.setAttribute("aria-disabled", String(!(chosen && this.#canRoll)));

    const previewed = destinations[this.#pointedAt] ?? chosen;
    const distinct = destinations.filter(({ die }, place) => die !== destinations[place - 1]?.die);
    showMarks(
      distinct.map((one) => ({ ...one, emphasis: one.die === previewed?.die ? "chosen" : "" })),
      token,
    );
  }
}
