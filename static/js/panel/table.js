// A television or a tablet as the table: full screen, and awake.
import "../play.js"; // This keeps what both modules use in one bundle.
import { find } from "../dom.js";

const button = find("#full-screen");
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => {});
});

/** Browsers let go of the lock whenever the page is hidden, and may refuse it. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
button.addEventListener("click", stayAwake); // Safari asks for a tap first.
