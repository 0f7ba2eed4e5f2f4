// This script warns about old browsers and failed downloads, and ignores accidental double presses.
// It must run before the modules load, and in browsers too old for them, so it is a classic ES5
// script.
(function () {
  var DOUBLE_TAP_MS = 400;
  var FINGER_PX = 24;
  var SUBMIT_TIMEOUT_MS = 10000; // After this long, a second press counts as a deliberate retry.

  /** @param {string} id */
  function showBanner(id) {
    var banner = document.getElementById(id);
    if (banner) banner.removeAttribute("hidden");
    else document.addEventListener("DOMContentLoaded", showBanner.bind(null, id));
  }

  // This method arrived in iOS 15.4 and Chrome 100, so it tells us whether the browser is new
  // enough.
  if (!("AbortSignal" in window && "throwIfAborted" in AbortSignal.prototype)) {
    showBanner("too-old");
    return;
  }

  /**
   * @template {keyof WindowEventMap} Type
   * @param {Type} type
   * @param {(event: WindowEventMap[Type], target: Element) => void} listener
   */
  function listenFirst(type, listener) {
    addEventListener(
      type,
      function (event) {
        if (event.target instanceof Element) listener(event, event.target);
      },
      true
    );
  }

  /** @param {Event} event */
  function cancel(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  listenFirst("error", function (_event, target) {
    if (target.matches("script, [rel=stylesheet]")) showBanner("half-loaded");
  });

  // The second half of a double tap must not press whatever has appeared under the finger, on
  // this page or the next, nor send a form again.
  /** @type {Element | null} */
  var lastControl = null;
  var lastTap = [-Infinity, 0, 0];
  try {
    lastTap = JSON.parse(sessionStorage.tap);
  } catch (_blockedOrUnset) {}
  listenFirst("click", function (event, target) {
    var control = target.closest("button, a, summary, dialog");
    if (!event.detail) return;
    var isSecondTap =
      Date.now() - lastTap[0] < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - lastTap[1], event.clientY - lastTap[2]) < FINGER_PX;
    var submits = control instanceof HTMLButtonElement && control.form && control.type === "submit";
    if (isSecondTap && (!control || control !== lastControl || submits)) return cancel(event);
    if (!control) return;
    lastControl = control;
    lastTap = [Date.now(), event.clientX, event.clientY];
    try {
      sessionStorage.tap = JSON.stringify(lastTap);
    } catch (_blocked) {}
  });

  // Nor may a second Enter or Space press whatever the first one moved the focus to.
  /** @type {Element | null} */
  var lastPressed = null;
  var pressedAt = -Infinity;
  var ignoresKeysUntil = 0;
  listenFirst("keydown", function (event, target) {
    var presses = event.key === "Enter" || (event.key === " " && target.matches("button"));
    if (event.repeat && presses) cancel(event);
    var isSecondPress = presses && target !== lastPressed && Date.now() - pressedAt < DOUBLE_TAP_MS;
    ignoresKeysUntil = isSecondPress ? Date.now() + DOUBLE_TAP_MS : 0;
    if (isSecondPress) return;
    lastPressed = target;
    pressedAt = presses ? Date.now() : -Infinity;
  });
  listenFirst("click", function (event) {
    if (event.isTrusted && !event.detail && Date.now() < ignoresKeysUntil) cancel(event);
  });

  // If the player typed something between two presses, both presses were deliberate.
  listenFirst("input", function () {
    lastTap[0] = pressedAt = -Infinity;
  });

  // After a form has been submitted, further submissions are ignored until the next page arrives.
  var sentAt = -Infinity;
  listenFirst("submit", function (event) {
    if (Date.now() - sentAt < SUBMIT_TIMEOUT_MS) cancel(event);
  });
  addEventListener("submit", function (event) {
    if (!event.defaultPrevented) sentAt = Date.now();
  });
  addEventListener("pageshow", function (event) {
    if (event.persisted) sentAt = -Infinity;
  });
})();
