// This module keeps preferences in the browser's storage. A browser that blocks cookies throws as
// soon as its storage is accessed, so every access is guarded.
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
    // Storage is blocked, so the preference lasts only until the page closes.
  }
}

/**
 * Forgets every preference whose key has this word in it.
 * @param {string} word
 */
export function forgetAbout(word) {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.split(" ").includes(word)) localStorage.removeItem(key);
    }
  } catch {
    // Storage is blocked, so nothing was remembered.
  }
}

/**
 * Turns a button into a switch whose state is remembered. It is off if the page has no such button.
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
