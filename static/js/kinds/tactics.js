// This module is Tactics, in which the player chooses one of the dice in their hand.
import "../play.js"; // This keeps what both modules use in one bundle.
import { all, element, find } from "../dom.js";

/** @type {CreateKind} */
export function create(game, roll) {
  const controls = find("#hand");
  return {
    controls,
    showControls(canRoll) {
      for (const button of all("button", controls)) button.toggleAttribute("disabled", !canRoll);
    },
    showPosition({ turn }) {
      const hand = turn && game.plays(turn) && !game.backlog.length ? game.player(turn).hand : [];
      const buttons = (hand ?? []).map((die) =>
        Object.assign(element("button", [String(die)]), { onclick: () => roll({ die }) }),
      );
      controls.replaceChildren(...buttons);
    },
  };
}
