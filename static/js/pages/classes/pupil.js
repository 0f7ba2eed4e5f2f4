// This script runs beside the game page's own, at a class's table. It shows the teacher's pause,
// and takes the device to its next game.
import { all, find } from "../../common/dom.js";

// The others at a table see the end of their game for this long, before they follow a rematch.
// Whoever is reading their review stays until they close it.
const ENDING_MS = 4000;

/** @type {HTMLDialogElement} */
const pause = find("#pause");
const page = document.body.dataset;
let isLeaving = false;
let rematchTimer = 0;

/** The class's page leads to this device's current game, or says why it has none. */
function goToClass() {
  if (isLeaving) return;
  isLeaving = true;
  location.replace(pause.dataset.class ?? "");
}

function followRematch() {
  if (!all("#open-review[aria-expanded=true]").length) goToClass();
}

function follow() {
  if (page.hold === "ended" || page.connection === "deleted") goToClass();
  else if (page.next && page.status === "finished" && !rematchTimer) {
    rematchTimer = setInterval(followRematch, ENDING_MS);
  }
  if (page.hold === undefined) return; // The socket has not answered yet.
  if (page.hold !== "paused") pause.close();
  else if (!pause.open) pause.showModal();
}

follow();
new MutationObserver(follow).observe(document.body, { attributes: true });
pause.addEventListener("close", follow); // Only the teacher can end a pause.
