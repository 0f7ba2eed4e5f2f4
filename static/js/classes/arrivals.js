// This module keeps the names that arrive on the wall in view.
import { all } from "../common/dom.js";

const SIZES_REM = [1.9, 1.6, 1.3, 1.1, 0.95, 0.8];

/** Uses the largest type in which everybody fits. If none does, the newest stay in view. */
export function fitArrivals() {
  for (const list of all("#arrivals .devices")) {
    for (const size of SIZES_REM) {
      list.style.setProperty("--type", `${size}rem`);
      if (list.scrollHeight <= list.clientHeight) break;
    }
    list.scrollTop = list.scrollHeight;
  }
}
