// The game page: it joins the socket, the state and what is drawn.
import { throwConfetti } from "./confetti.js";
import { find } from "./dom.js";
import * as log from "./log.js";
import { showPosition, showTable } from "./panel.js";
import { Playback } from "./playback.js";
import { rememberedSwitch } from "./preferences.js";
import { enableSharing } from "./sharing.js";
import { Connection, NO_SUCH_GAME } from "./socket.js";
import * as sound from "./sound.js";
import { Game } from "./state.js";
import { gettext, situation } from "./words.js";

const CELEBRATION_MS = 2500;

const { code = "", openingOdds } = document.body.dataset;
const game = new Game(JSON.parse(find("#update").textContent), Number(openingOdds));
const playback = new Playback(game, arrived);
const rollButton = find("#roll");

let connected = false;
let awaitingRoll = false;

const connection = new Connection(code, {
  cursor: () => game.moves.length,
  updated,
  refused(reason) {
    // Any other refusal means that the game has moved on, and an update says so.
    if (reason === "unavailable") notify(gettext("That roll could not be saved. Try again."));
    awaitingRoll = false;
    showRoll();
  },
  dropped: () => disconnected(gettext("Connection lost. Your game is safe. Reconnecting…")),
  dismissed: (closeCode) =>
    disconnected(
      closeCode === NO_SUCH_GAME
        ? gettext("This game has been deleted. You can start another from the home page.")
        : gettext("This game is open in too many windows. Reload this page to try again."),
    ),
});

/** @param {Update} update */
function updated(update) {
  const before = game.latest;
  if (!game.accept(update)) {
    location.reload(); // The server holds other moves than we do, as after restoring a backup.
    return;
  }
  if (!connected || update.last > before.last) {
    notify("");
    awaitingRoll = false;
  }
  connected = true;
  showTable(game);
  showRoll();
  if (before.status === "waiting" && update.status !== "waiting") started();
  if (update.rematch && !before.rematch) log.announce([gettext("The rematch is ready!")]);
  playback.catchUp();
}

function started() {
  showPosition(game, game.present);
  log.announce([gettext("The game has started.")]);
  rollButton.focus({ focusVisible: false });
  callNextPlayer();
}

/** @param {Move[]} moves */
function arrived(moves) {
  const hadFocus = document.activeElement === rollButton;
  log.append(game, moves);
  for (const move of moves) log.announceMove(game, move);
  show();
  if (game.status === "finished") {
    // Not onto "Play again", where one more press of Enter would skip the celebration.
    if (hadFocus) find("#winner").focus({ preventScroll: true });
    sound.fanfare();
    throwConfetti();
    setTimeout(openReview, CELEBRATION_MS); // Or one more tap where Roll was would rewind the game.
  } else {
    callNextPlayer();
  }
}

function callNextPlayer() {
  if (game.backlog.length || !game.holds(game.present.turn)) return;
  log.announce(situation(game, game.present));
  sound.yourTurn();
}

function show() {
  showPosition(game, game.present);
  showTable(game);
  showRoll();
}

async function openReview() {
  try {
    const review = await import("./review/review.js");
    await review.open(game);
  } catch {
    notify(gettext("Reload this page to see the replay."));
  }
}

function canRoll() {
  return connected && !awaitingRoll && !game.backlog.length && game.holds(game.present.turn);
}

function showRoll() {
  rollButton.ariaDisabled = String(!canRoll()); // Not `disabled`, which would drop the focus.
}

/** @param {string} message */
function disconnected(message) {
  connected = false;
  notify(message);
  showRoll();
}

/** @param {string} message */
function notify(message) {
  const notice = find("#notice");
  const text = navigator.cookieEnabled ? message : gettext("To play, allow cookies for this site.");
  if (notice.textContent !== text) notice.textContent = text; // Or it is read out again.
}

rollButton.addEventListener("click", () => {
  if (!canRoll()) return;
  awaitingRoll = true;
  notify("");
  showRoll();
  connection.send({ type: "roll", after: game.moves.length });
});

find("#open-menu").addEventListener("click", () => {
  /** @type {HTMLDialogElement} */ (find("#menu")).showModal();
});
rememberedSwitch("toggle-odds", (hidden) => {
  find("#odds").hidden = hidden;
});
enableSharing();
show();
log.append(game, game.moves);
if (game.status === "finished") openReview();
if (game.status === "playing") rollButton.focus({ focusVisible: false });
