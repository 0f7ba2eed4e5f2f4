// These helpers run animations, and say when there must be none.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Every animation's speed is multiplied by this. */
export const tempo = { speed: 1 };

/**
 * Animations are off in a hidden tab, which gets no frames, and for players who prefer reduced
 * motion.
 */
export const animationsAreOff = () => document.hidden || reducedMotion.matches;

/** @param {() => void} listener */
export function whenAnimationsStop(listener) {
  const check = () => animationsAreOff() && listener();
  reducedMotion.addEventListener("change", check);
  document.addEventListener("visibilitychange", check);
}

/**
 * Calls `draw` on each frame, with a progress from 0 to 1. If `skip` fires, it stops where it is.
 * @param {number} milliseconds
 * @param {AbortSignal} skip
 * @param {(progress: number) => void} [draw] Without it, this is a pause.
 * @returns {Promise<void>}
 */
export function tween(milliseconds, skip, draw) {
  return new Promise((resolve, reject) => {
    const start = performance.now();
    const duration = milliseconds / tempo.speed;
    let frame = 0;
    const finish = () => {
      cancelAnimationFrame(frame);
      skip.removeEventListener("abort", finish);
      resolve();
    };
    const step = () => {
      const elapsed = (performance.now() - start) / duration;
      const progress = draw && animationsAreOff() ? 1 : Math.min(1, elapsed);
      try {
        draw?.(progress);
      } catch (error) {
        reject(error); // An error thrown inside a frame would leave the caller waiting for ever.
        return finish();
      }
      if (progress < 1) frame = requestAnimationFrame(step);
      else finish();
    };
    skip.addEventListener("abort", finish);
    if (skip.aborted) finish();
    else step();
  });
}
