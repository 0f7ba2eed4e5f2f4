// This module opens the review of a finished game: the replay, and the analysis that suits the
// game's kind. It is imported only when somebody asks for it.
import "../play.js"; // This keeps what both modules use in one bundle.
import { find } from "../../common/dom.js";
import { loadFragment } from "../../common/net/fragment.js";
import { Replay } from "./replay.js";

/**
 * A kind's scripts are run once `templates/review/<kind>.html` is in the page. A kind may have none.
 * @type {Record<string, () => Promise<{analyse: (game: Game, replay: Replay) => void}>[]>}
 */
const SCRIPTS = {
  plain: () => [import("./chart.js")],
  tactics: () => [import("./chart.js"), import("../../kinds/tactics/review.js")],
};

/** @typedef {Awaited<ReturnType<typeof load>>} Review */

/** @param {Game} game */
export async function load(game) {
  const section = find("#review");
  const [fragment, ...scripts] = await Promise.all([
    loadFragment(`/g/${game.setup.code}/review/`),
    ...(SCRIPTS[section.dataset.kind ?? ""]?.() ?? []),
  ]);
  section.replaceChildren(...fragment.body.children);
  const replay = new Replay(game);
  for (const script of scripts) script.analyse(game, replay);
  return {
    /** @param {boolean} isOpen */
    toggle(isOpen) {
      section.hidden = !isOpen;
      document.body.classList.toggle("reviewing", isOpen);
      replay.seek(game.moves.length);
    },
  };
}
