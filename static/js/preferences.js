// What this browser remembers. One that blocks cookies throws at the mere mention of its storage.
import { all } from "./dom.js";

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} where
 */
export function recall(key, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} where
 */
export function remember(key, value, where = "localStorage") {
  try {
    window[where].setItem(key, JSON.stringify(value));
  } catch {
    // Then it lasts as long as the page.
  }
}

/**
 * Make a button into a switch that this browser remembers. It is off where the page has none.
 * @param {string} id
 * @param {{key?: string, initially?: boolean, changed?: () => void}} options
 */
export function rememberedSwitch(id, { key = id, initially = false, changed = () => {} } = {}) {
  const [button] = all(`#${id}`);
  const state = { isOn: Boolean(button && (recall(key) ?? initially)) };
  button?.setAttribute("aria-pressed", String(state.isOn));
  button?.addEventListener("click", () => {
    state.isOn = !state.isOn;
    button.setAttribute("aria-pressed", String(state.isOn));
    remember(key, state.isOn);
    changed();
  });
  return state;
}
