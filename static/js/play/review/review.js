// This module opens the review of a finished game: the replay, and the analysis that suits the
// game's kind. It is imported only when somebody asks for it.
import { find } from "../../common/dom.js";
import { loadFragment } from "../../common/net/fragment.js";
import { showChart } from "./chart.js";
import { Replay } from "./replay.js";

/** @typedef {Awaited<ReturnType<typeof load>>} Review */

/** @param {Game} game */
export async function load(game) {
  const section = find("#review");
  const [fragment, ownScript] = await Promise.all([
    loadFragment(`/g/${game.setup.code}/review/`),
    game.kind.loadReview?.(),
  ]);
  section.replaceChildren(...fragment.body.children);
  const replay = new Replay(game);
  if (section.querySelector("#chart")) showChart(game, replay);
  ownScript?.analyse(game, replay);
  return {
    /** @param {boolean} isOpen */
    toggle(isOpen) {
      section.hidden = !isOpen;
      document.body.classList.toggle("reviewing", isOpen);
      replay.seek(game.moves.length);
    },
  };
}
