// A question may be three letters long or three hundred, in any script. The stylesheet has a series
// of layouts for it, each with smaller text or a smaller board than the one before.
import { all, find } from "../../common/dom.js";

const LAYOUTS = 7;
/** In the layouts after this one, the board is too small to follow a move on. */
export const LAST_ROOMY_LAYOUT = 3;
const SHORTEST_LOG_PX = 40;

const panel = find(".panel");
const log = find("#log");

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

/** Chooses the first layout in which nothing scrolls, or else the last one, and returns it. */
export function fit(last = LAYOUTS) {
  const { style } = document.body;
  // While we measure, the log takes whatever room is spare. Afterwards the card grows into it.
  panel.classList.remove("fitted");
  style.removeProperty("--spare");
  let layout = 0;
  do document.body.dataset.layout = String(++layout);
  while (layout < last && (overflows(document.documentElement) || overflows(panel)));
  const spare = log.offsetHeight - Number.parseFloat(getComputedStyle(log).minHeight);
  style.setProperty("--spare", `${Math.max(0, spare - 1)}px`);
  log.classList.toggle("squeezed", log.offsetHeight < SHORTEST_LOG_PX);
  panel.classList.add("fitted");
  return layout;
}

/**
 * Calls `refit` when the window changes size, or when something such as a notice needs room.
 * @param {() => void} refit
 * @param {AbortSignal} signal
 */
export function whenRoomChanges(refit, signal) {
  // An observer that resizes what it observes causes an error, so it waits for the next frame.
  const observer = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || refit()));
  for (const part of all(".panel > :not(#log)")) observer.observe(part);
  addEventListener("resize", refit, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
