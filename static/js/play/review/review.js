// This module opens the review of a finished game: the replay, and the analysis that suits the
// game's kind. It is imported only when somebody asks for it.
import { find } from "../../common/dom.js";
import { loadFragment } from "../../common/net/fragment.js";
import { fetchPage } from "../../common/net/page.js";
import { patcher } from "../../common/net/patch.js";
import { showChart } from "./chart.js";
import { Replay } from "./replay.js";

const RETRY_MS = 3000;

/** @typedef {Awaited<ReturnType<typeof load>>} Review */

/** @param {Game} game */
export async function load(game) {
  const section = find("#review");
  const address = `/g/${game.setup.code}/review/`;
  let { changed } = game.latest;
  const [fragment, ownScript] = await Promise.all([
    loadFragment(address),
    game.kind.loadReview?.(),
  ]);
  section.replaceChildren(...find("body", fragment).childNodes);
  const patch = patcher(section);
  const shell = /** @type {Element} */ (section.cloneNode());
  const replay = new Replay(game);
  if (section.querySelector("#chart")) showChart(game, replay);
  ownScript?.analyse(game, replay);

  // A finished game can still change, as when a player is renamed.
  async function keepCurrent() {
    const wanted = game.latest.changed;
    if (wanted === changed) return;
    replay.labelScrubber();
    const page = await fetchPage(address).catch(() => null);
    if (!page) return void setTimeout(keepCurrent, RETRY_MS);
    if (wanted !== game.latest.changed) return keepCurrent();
    changed = wanted;
    const fresh = /** @type {Element} */ (shell.cloneNode());
    fresh.append(...find("body", page).childNodes);
    patch(fresh);
  }
  document.addEventListener("refreshed", keepCurrent);
  keepCurrent();

  return {
    /** @param {boolean} isOpen */
    toggle(isOpen) {
      section.hidden = !isOpen;
      document.body.classList.toggle("reviewing", isOpen);
      replay.seek(game.moves.length);
    },
  };
}
