const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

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
 * @param {(progress: number) => void} draw
 * @returns {Promise<void>}
 */
export function tween(milliseconds, skip, draw = () => {}) {
  return new Promise((resolve) => {
    const start = performance.now();
    let frame = 0;
    const finish = () => {
      cancelAnimationFrame(frame);
      skip.removeEventListener("abort", finish);
      resolve();
    };
    const step = () => {
      const progress = Math.min(1, (performance.now() - start) / milliseconds);
      draw(progress);
      if (progress < 1) frame = requestAnimationFrame(step);
      else finish();
    };
    skip.addEventListener("abort", finish);
    if (skip.aborted) finish();
    else step();
  });
}
