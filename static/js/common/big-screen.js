// This module serves a big screen: a television that shows a game, or a class's wall. It offers
// full screen, and keeps the display awake.
import { keepAwake } from "./awake.js";
import { find } from "./dom.js";

const button = find("#full-screen");
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => {});
});

// An iPad stays awake only after a tap, and nobody has another reason to touch this screen.
keepAwake(true).then((isAwake) => {
  const hint = find("#tap-to-wake");
  hint.hidden = isAwake || !navigator.wakeLock || !navigator.maxTouchPoints;
  addEventListener("pointerup", () => {
    hint.hidden = true;
  });
});
