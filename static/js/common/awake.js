// This module stops the screen from sleeping while a game plays without being touched.
import "./site.js";

/** @type {Promise<WakeLockSentinel | undefined>} */
let lock = Promise.resolve(undefined);
let isWanted = false;

/**
 * Takes the lock or gives it up. Calls are queued, so that two can never each take one.
 * @param {boolean} [wanted]
 * @returns {Promise<boolean>} Whether the screen will now stay awake.
 */
export async function keepAwake(wanted = isWanted) {
  isWanted = wanted;
  lock = lock.then(async (held) => {
    if (!isWanted) return void (await held?.release());
    if (held && !held.released) return held;
    return navigator.wakeLock?.request("screen").catch(() => undefined);
  });
  return Boolean(await lock);
}

// Browsers release the lock whenever the page is hidden, and Safari grants it only after a tap.
document.addEventListener("visibilitychange", () => keepAwake());
addEventListener("pointerup", () => keepAwake());
addEventListener("click", () => keepAwake());
