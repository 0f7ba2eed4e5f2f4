// This module serves the table, which is a television or tablet that shows a game. It offers full
// screen, and keeps the screen awake.
import "../play.js"; // This keeps what both modules use in one bundle.
import { find } from "../dom.js";

const button = find("#full-screen");
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => {});
});

/** Requests a wake lock. Browsers release it whenever the page is hidden, and may refuse it. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
button.addEventListener("click", stayAwake); // Safari grants the lock only after a tap.
