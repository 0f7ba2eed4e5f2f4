// This is the game page's script. It holds the connection and keeps the lobby up to date. The board
// and the panel are in play.js, which is imported lazily.
import "../common/site.js";
import { all, announce, find, onClick } from "../common/dom.js";
import { fetchPage, refresh, reload, replaceLiveParts, unlessLeaving } from "../common/net/page.js";
import { Connection, NO_SUCH_GAME } from "../common/net/socket.js";
import { recall, remember } from "../common/preferences.js";
import { gettext } from "../common/translate.js";
import { Game } from "../play/state.js";

const EXPIRY_CHECK_MS = 15_000;
const RELOADS_APART_MS = 30_000;

const page = document.body.dataset;

/** @param {ParentNode} within */
const gameIn = (within) => new Game(JSON.parse(find("#setup", within).textContent ?? ""));

/**
 * esbuild makes a bundle of every file that fits this path. The plain game has no script.
 * @param {Game} game
 * @returns {Promise<CreateKind | undefined>}
 */
async function loadKind({ rules }) {
  if (rules.kind) return (await import(`../kinds/${rules.kind}/kind.js`)).create;
}

const game = gameIn(document);
/** @type {import("../play/play.js").Play | undefined} */
let play;
let partsAreStale = false;
let needsReload = false;

const connection = new Connection(game.setup.code, {
  cursor: () => game.moves.length,
  updated,
  reacted: (reaction) => play?.reacted(reaction),
  refused(reason) {
    // Any other refusal means that the game has moved on, and an update says so.
    if (reason === "unavailable") showNotice(gettext("That roll could not be saved. Try again."));
    if (reason === "too_fast") play?.reactionRefused();
    else play?.refused();
  },
  dropped: () => disconnected("down", gettext("Connection lost. Your game is safe. Reconnecting…")),
  closedForGood(closeCode) {
    if (closeCode === NO_SUCH_GAME) {
      const deleted = gettext(
        "This game has been deleted. You can start another from the home page.",
      );
      disconnected("deleted", deleted);
    } else {
      const tooManyWindows = gettext(
        "This game is open in too many windows. Reload this page to try again.",
      );
      disconnected("down", tooManyWindows);
    }
  },
});

/** @param {Update} update */
async function updated(update) {
  const before = game.latest;
  // The server renders a different page for a player and a visitor, and for a cancelled game.
  const isAnotherPage =
    Boolean(update.you.length) !== Boolean(before.you.length) ||
    update.cancelled !== before.cancelled;
  if (isAnotherPage || !game.accept(update)) return reload();
  if (game.connection === "down") announce([gettext("Connected again.")]);
  if (game.connection !== "up" || update.last > before.last) showNotice("");
  const wasConnected = game.connection === "up";
  game.connection = page.connection = "up";
  // Only a class's game has a `hold`. That page has a second script, which follows these two.
  if ("hold" in update)
    Object.assign(page, { hold: update.hold ?? "", next: update.rematch ?? "" });
  if (needsReload) reloadOnce();
  play?.updated(before, wasConnected);
  if (partsAreStale || livePartsKey(game.latest) !== livePartsKey(before)) {
    partsAreStale = !(await refresh(page.here ?? ""));
  }
}

/**
 * Returns a key that changes whenever the `data-live` parts must be fetched again. A player in a
 * game of two sees no list of seats, so the seats are left out of that key.
 * @param {Update} update
 */
function livePartsKey({ opening, players, request, status, you }) {
  const isPlainPair = game.rules.seats === 2 && you.length === 1;
  const seats = players.map(({ seat, name, token, left }) => [seat, name, token, left]);
  const isBeingSolved = opening === null; // The lobby cannot yet say how long the game takes.
  return JSON.stringify([request, isBeingSolved, isPlainPair || [seats, status === "waiting"]]);
}

/**
 * @param {"down" | "deleted"} state
 * @param {string} message
 */
function disconnected(state, message) {
  game.connection = page.connection = state;
  showNotice(message);
  play?.refused();
}

/** @param {string} message */
function showNotice(message) {
  const notice = find("#notice");
  const text = navigator.cookieEnabled ? message : gettext("To play, allow cookies for this site.");
  // Writing the same text again would make a screen reader repeat it.
  if (notice.textContent === text) return;
  notice.textContent = text;
  if (text && document.querySelector("dialog[open]")) announce([text]);
}

/**
 * Runs a lazy import, and reloads the page if it fails. A browser never retries a failed module,
 * and after an upgrade the server no longer has the file. The reload waits until the server
 * answers.
 * @template T
 * @param {() => Promise<T>} loading
 */
async function loadLazily(loading) {
  try {
    return await loading();
  } catch (error) {
    console.error(error);
    needsReload = true;
    find("#half-loaded").hidden = false;
    const answer = await fetch(page.here ?? "", { method: "HEAD" }).catch(() => null);
    if (answer?.ok) reloadOnce();
  }
}

function reloadOnce() {
  if (Date.now() - recall("reloaded", "sessionStorage") < RELOADS_APART_MS) return;
  remember("reloaded", Date.now(), "sessionStorage");
  // Without session storage we could not prevent a loop of reloads, so we do not start one.
  if (recall("reloaded", "sessionStorage")) reload();
}

/**
 * Switches to another game without leaving the page, because leaving would end full screen.
 * @param {string} code
 */
async function switchToGame(code) {
  const address = `/g/${code}/`;
  if (page.here === address) return; // That game is already being loaded.
  page.here = address;
  let next, createKind;
  try {
    next = await fetchPage(address);
    createKind = await loadKind(gameIn(next));
  } catch {
    return unlessLeaving(() => location.assign(address));
  }
  // A rematch may have another board, other dice, or be of another kind.
  game.kind.remove?.();
  for (const styles of all("#kind-styles")) styles.remove();
  document.head.append(...all("#kind-styles", next));
  for (const part of all("#kind, #how-to-play", next)) find(`#${part.id}`).replaceWith(part);
  find("#log").dataset.goal = find("#log", next).dataset.goal;
  replaceLiveParts(next, "[data-live], #artwork, #jumps, #dice");
  Object.assign(game, gameIn(next));
  page.code = code;
  find("#language [name=next]").setAttribute("value", address);
  find("#leaving form").setAttribute("action", `${address}leave/`);
  history.replaceState(null, "", address);
  connection.moveTo(code);
  play?.begin(createKind);
}

// The server sends no message when a request for a seat expires, so the page polls.
setInterval(() => all("[data-expires]").length && refresh(page.here ?? ""), EXPIRY_CHECK_MS);
// The menu lists the free tokens, which others may have taken meanwhile.
onClick("#open-menu", () => refresh(page.here ?? ""));

const loaded = new Promise((resolve) => {
  if (page.status === "waiting") addEventListener("load", resolve);
  else resolve(null);
});
loaded.then(async () => {
  const modules = await loadLazily(() => Promise.all([import("../play/play.js"), loadKind(game)]));
  if (!modules) return;
  const [{ Play }, createKind] = modules;
  play = new Play(game, {
    send: (it) => connection.send(it),
    showNotice,
    loadLazily,
    switchToGame,
  });
  play.begin(createKind);
});
