// This is the game page's script. It holds the connection and keeps the lobby up to date. The board
// and the panel are in play.js, which is imported lazily.
import "../common/site.js";
import { all, announce, find, onClick } from "../common/dom.js";
import { refresh, reload, retireMessages } from "../common/net/page.js";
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
  // A message is about the moment in which it was sent. The page itself does not know who is online,
  // so the socket's first update is not a new moment.
  if (game.connection !== "opening" && momentOf(update) !== momentOf(before)) retireMessages();
  const wasConnected = game.connection === "up";
  game.connection = page.connection = "up";
  // Only a class's game has a `hold`. Its page also runs classes/pupil.js, which reads these two.
  if ("hold" in update)
    Object.assign(page, { hold: update.hold ?? "", next: update.rematch ?? "" });
  if (needsReload) reloadOnce();
  play?.updated(before, wasConnected);
  if (partsAreStale || changesLiveParts(before, game.latest)) {
    partsAreStale = !(await refresh(page.here ?? ""));
  }
}

/**
 * Says whether the `data-live` parts must be fetched again. Scripts draw the moves, and any other
 * change may affect those parts. A player skips the fetch when the game starts, to keep the default
 * game light, and when a class pauses, because all its devices would ask at once.
 * @param {Update} before
 * @param {Update} now
 */
function changesLiveParts(before, now) {
  const isStart = before.status === "waiting" && now.status !== "waiting";
  const isRoutine = now.you.length && (isStart || before.hold !== now.hold);
  const isSolved = !before.opening && now.opening; // The lobby can now say how long the game takes.
  return (
    isSolved || now.request !== before.request || (now.changed !== before.changed && !isRoutine)
  );
}

/**
 * Returns a key that changes with the game, and with who is online.
 * @param {Update} update
 */
const momentOf = ({ changed, last, players }) =>
  String([changed, last, players.map(({ online }) => online)]);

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

// The server sends no message when a request for a seat expires, so the page polls.
setInterval(() => all("[data-expires]").length && refresh(page.here ?? ""), EXPIRY_CHECK_MS);
// The menu is not fetched when the game starts, so it may be out of date.
onClick("#open-menu", () => refresh(page.here ?? ""));

const loaded = new Promise((resolve) => {
  if (page.status === "waiting") addEventListener("load", resolve);
  else resolve(null);
});
loaded.then(async () => {
  const modules = await loadLazily(() => Promise.all([import("../play/play.js"), loadKind(game)]));
  if (!modules) return;
  const [{ Play }, createKind] = modules;
  /** @type {ConnectedPage} */
  const gamePage = {
    send: (it) => connection.send(it),
    showNotice,
    loadLazily,
    gameIn,
    loadKind,
    connectTo: (code) => connection.moveTo(code),
  };
  play = new Play(game, gamePage);
  play.begin(createKind);
});
