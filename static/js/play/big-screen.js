// This module serves a game on a big screen, which follows each rematch without loading a new page.
import "../common/big-screen.js";
import { all, find } from "../common/dom.js";
import { fetchPage, showLiveParts, unlessLeaving } from "../common/net/page.js";

const page = document.body.dataset;

/**
 * Switches to another game without leaving the page, because leaving would end full screen.
 * @param {Game} game
 * @param {ConnectedPage} gamePage
 * @param {string} code
 * @param {(createKind: CreateKind | undefined) => void} begin It draws the new game.
 */
export async function switchToGame(game, gamePage, code, begin) {
  const address = `/g/${code}/`;
  if (page.here === address) return; // That game is already being loaded.
  page.here = address;
  let next, createKind;
  try {
    next = await fetchPage(address);
    createKind = await gamePage.loadKind(gamePage.gameIn(next));
  } catch {
    return unlessLeaving(() => location.assign(address));
  }
  // A rematch may have another board, other dice, or be of another kind.
  game.kind.remove?.();
  for (const styles of all("#kind-styles")) styles.remove();
  document.head.append(...all("#kind-styles", next));
  find("#kind").replaceWith(find("#kind", next));
  find("#log").dataset.goal = find("#log", next).dataset.goal;
  for (const part of all("#artwork, #jumps, #dice", next)) {
    find(`#${part.id}`).replaceChildren(...part.childNodes);
  }
  Object.assign(game, gamePage.gameIn(next));
  page.code = code;
  find("#language [name=next]").setAttribute("value", address);
  history.replaceState(null, "", address);
  gamePage.connectTo(code);
  begin(createKind);
  showLiveParts(next);
}
