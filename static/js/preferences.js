import { find } from "./dom.js";

/**
 * Make a button into a switch that this browser remembers.
 * @param {string} id
 * @param {(pressed: boolean) => void} apply
 */
export function rememberedSwitch(id, apply) {
  const button = find(`#${id}`);
  /** @param {boolean} pressed */
  const set = (pressed) => {
    button.ariaPressed = String(pressed);
    apply(pressed);
  };
  set(storage()?.getItem(id) === "true");
  button.addEventListener("click", () => {
    const pressed = button.ariaPressed !== "true";
    set(pressed);
    storage()?.setItem(id, String(pressed));
  });
}

/** A browser that blocks cookies throws at the mere mention of its storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
