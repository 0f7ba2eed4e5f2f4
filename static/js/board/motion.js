const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** How many times faster than usual everything moves. */
export const tempo = { speed: 1 };

/** A hidden tab gets no frames, and some players have asked for none. */
export const mustBeStill = () => document.hidden || reducedMotion.matches;

/** @param {() => void} listener */
export function whenStill(listener) {
  const check = () => mustBeStill() && listener();
  reducedMotion.addEventListener("change", check);
  document.addEventListener("visibilitychange", check);
}

/**
 * Draw frames from progress 0 to 1. If `skip` fires, it stops where it is.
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
      const progress = draw && mustBeStill() ? 1 : Math.min(1, elapsed);
      try {
        draw?.(progress);
      } catch (error) {
        reject(error); // Thrown from a frame, it would leave the caller waiting for ever.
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
