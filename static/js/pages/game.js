// The game page's entry: the connection and the lobby. The rest is loaded behind them.
import "../site.js";
import { all, announce, find, onClick } from "../dom.js";
import { adopt, fetchPage, refresh, reload, tell } from "../net/page.js";
import { Connection, NO_SUCH_GAME } from "../net/socket.js";
import { Game } from "../net/state.js";
import { recall, remember } from "../preferences.js";
import { gettext } from "../translate.js";

const EXPIRY_CHECK_MS = 15_000;
const RELOADS_APART_MS = 30_000;

const page = document.body.dataset;

/** @param {ParentNode} within */
const gameIn = (within) => new Game(JSON.parse(find("#setup", within).textContent ?? ""));

const game = gameIn(document);
/** @type {import("../play.js").Play | undefined} */
let play;
let partsAreStale = false;
let needsReload = false;

const connection = new Connection(game.setup.code, {
  cursor: () => game.moves.length,
  updated,
  reacted: (reaction) => play?.reacted(reaction),
  refused(reason) {
    // Any other refusal means that the game has moved on, and an update says so.
    if (reason === "unavailable") notify(gettext("That roll could not be saved. Try again."));
    if (reason === "too_fast") tell(gettext("Wait a moment before the next reaction."));
    else play?.refused();
  },
  dropped: () => disconnected("down", gettext("Connection lost. Your game is safe. Reconnecting…")),
  dismissed(closeCode) {
    if (closeCode === NO_SUCH_GAME) {
      const deleted = gettext(
        "This game has been deleted. You can start another from the home page.",
      );
      disconnected("deleted", deleted);
    } else {
      const crowded = gettext(
        "This game is open in too many windows. Reload this page to try again.",
      );
      disconnected("down", crowded);
    }
  },
});

/** @param {Update} update */
async function updated(update) {
  const before = game.latest;
  // The server draws the page for a player or a visitor, and for an open invitation or a closed one.
  const isAnotherPage =
    Boolean(update.you.length) !== Boolean(before.you.length) ||
    update.cancelled !== before.cancelled;
  if (isAnotherPage || !game.accept(update)) return reload();
  if (game.line === "down") announce([gettext("Connected again.")]);
  if (game.line !== "up" || update.last > before.last) notify("");
  const wasUp = game.line === "up";
  game.line = page.line = "up";
  if (needsReload) reloadOnce();
  play?.updated(before, wasUp);
  if (partsAreStale || drawnByServer(update) !== drawnByServer(before)) {
    partsAreStale = !(await refresh(page.here ?? ""));
  }
}

/**
 * All that the page's live parts depend on. Two players need none of them once the game is on.
 * @param {Update} update
 */
function drawnByServer({ players, request, status, you }) {
  const isPlainPair = game.rules.seats === 2 && you.length === 1;
  const seats = players.map(({ seat, name, token, left }) => [seat, name, token, left]);
  return JSON.stringify([request, isPlainPair || [seats, status === "waiting"]]);
}

/**
 * @param {"down" | "deleted"} line
 * @param {string} message
 */
function disconnected(line, message) {
  game.line = page.line = line;
  notify(message);
  play?.refused();
}

/** @param {string} message */
function notify(message) {
  const notice = find("#notice");
  const text = navigator.cookieEnabled ? message : gettext("To play, allow cookies for this site.");
  if (notice.textContent === text) return; // Or it is read out again.
  notice.textContent = text;
  if (text && document.querySelector("dialog[open]")) announce([text]);
}

/**
 * Load a part of the page that was left for later. A browser never tries a failed module again,
 * and after an upgrade the server no longer has it, so the cure is a reload once we are connected.
 * @template T
 * @param {() => Promise<T>} loading
 */
async function later(loading) {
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
  if (recall("reloaded", "sessionStorage")) reload(); // Or nothing would stop a loop.
}

/**
 * Show another game without leaving the page, which would end full screen.
 * @param {string} code
 */
async function follow(code) {
  const address = `/g/${code}/`;
  if (page.here === address) return; // It is on its way already.
  page.here = address;
  const next = await fetchPage(address).catch(() => null);
  if (!next) return location.assign(address);
  adopt(next, "[data-live], #artwork, #jumps");
  Object.assign(game, gameIn(next));
  page.code = code;
  find("#language [name=next]").setAttribute("value", address);
  find("#leaving form").setAttribute("action", `${address}leave/`);
  history.replaceState(null, "", address);
  connection.moveTo(code);
  play?.begin();
}

// A request to be let in runs out with no word from the server.
setInterval(() => all("[data-expires]").length && refresh(page.here ?? ""), EXPIRY_CHECK_MS);
onClick("#open-menu", () => refresh(page.here ?? "")); // Its free tokens may have been taken.

const loaded = new Promise((resolve) => {
  if (page.status === "waiting") addEventListener("load", resolve);
  else resolve(null);
});
loaded.then(async () => {
  const { Play } = (await later(() => import("../play.js"))) ?? {};
  if (Play) play = new Play(game, { send: (it) => connection.send(it), notify, later, follow });
});
