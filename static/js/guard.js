// What must work before any other script has loaded, and in browsers too old for the others.
// So it is a classic script, in the JavaScript of 2009.
(function () {
  var DOUBLE_TAP_MS = 400;
  var FINGER_PX = 24;
  var SUBMIT_PATIENCE_MS = 10000; // After this, a second press is a second try.

  /** @param {string} id */
  function showBanner(id) {
    var banner = document.getElementById(id);
    if (banner) banner.removeAttribute("hidden");
    else document.addEventListener("DOMContentLoaded", showBanner.bind(null, id));
  }

  // This method came with iOS 15.4 and Chrome 100.
  if (!("AbortSignal" in window && "throwIfAborted" in AbortSignal.prototype)) {
    showBanner("too-old");
    return;
  }

  /**
   * @template {keyof WindowEventMap} Type
   * @param {Type} type
   * @param {(event: WindowEventMap[Type], target: Element) => void} listener
   */
  function first(type, listener) {
    addEventListener(
      type,
      function (event) {
        if (event.target instanceof Element) listener(event, event.target);
      },
      true
    );
  }

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  first("error", function (_event, target) {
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
  first("click", function (event, target) {
    var control = target.closest("button, a, summary, dialog");
    if (!control || !event.detail) return;
    var isEcho =
      Date.now() - lastTap[0] < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - lastTap[1], event.clientY - lastTap[2]) < FINGER_PX;
    var submits = control instanceof HTMLButtonElement && control.form && control.type === "submit";
    if (isEcho && (control !== lastControl || submits)) return swallow(event);
    lastControl = control;
    lastTap = [Date.now(), event.clientX, event.clientY];
    try {
      sessionStorage.tap = JSON.stringify(lastTap);
    } catch (_blocked) {}
  });
  first("input", function () {
    lastTap[0] = -Infinity;
  });

  first("keydown", function (event, target) {
    var presses = event.key === "Enter" || (event.key === " " && target.matches("button"));
    if (event.repeat && presses) swallow(event);
  });

  // Once a form is on its way to another page, no form is sent until that page comes.
  var sentAt = -Infinity;
  first("submit", function (event) {
    if (Date.now() - sentAt < SUBMIT_PATIENCE_MS) swallow(event);
  });
  addEventListener("submit", function (event) {
    if (!event.defaultPrevented) sentAt = Date.now();
  });
  addEventListener("pageshow", function (event) {
    if (event.persisted) sentAt = -Infinity;
  });
})();
