// This module serves the table, which is a television or tablet that shows a game. It offers full
// screen, and keeps the screen awake.
import "../play.js"; // This keeps what both modules use in one bundle.
import { keepAwake } from "../awake.js";
import { find } from "../dom.js";

const button = find("#full-screen");
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => {});
});

// An iPad stays awake only after a tap, and nobody has another reason to touch the table.
keepAwake(true).then((isAwake) => {
  const hint = find("#tap-to-wake");
  hint.hidden = isAwake || !navigator.wakeLock || !navigator.maxTouchPoints;
  addEventListener("pointerup", () => {
    hint.hidden = true;
  });
});
