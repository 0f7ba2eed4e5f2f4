// This module is the game with questions, in which an answer takes the place of Roll.
import "../play.js"; // This keeps what both modules use in one bundle.
import { all, element, find } from "../dom.js";

/** @type {CreateKind} */
export function create(game, roll) {
  const controls = find("#question");
  return {
    controls,
    showControls(canRoll) {
      for (const button of all("button", controls)) button.toggleAttribute("disabled", !canRoll);
    },
    showPosition() {
      const question = game.backlog.length ? null : game.latest.question;
      const buttons = (question?.options ?? []).map((option, answer) =>
        Object.assign(element("button", [option]), { onclick: () => roll({ answer }) }),
      );
      controls.replaceChildren(element("p", [question?.text ?? ""]), ...buttons);
    },
  };
}
