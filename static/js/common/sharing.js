// This module runs the Copy and Share buttons beside a link.
import { all, announce, element, find, onClick } from "./dom.js";
import { gettext } from "./translate.js";

const CONFIRMATION_MS = 2000;

/** @param {string | undefined} id */
const linkIn = (id) => /** @type {HTMLInputElement} */ (find(`#${id}`)).value;

/**
 * @param {HTMLElement} button
 * @param {string} text
 */
async function copy(button, text) {
  let done = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no `navigator.clipboard`, but `execCommand` still works there.
    const field = /** @type {HTMLTextAreaElement} */ (element("textarea", [text], "unseen"));
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    button.after(field);
    field.select();
    done = document.execCommand("copy");
    field.remove();
    focused?.focus();
  }
  const result = done ? gettext("Copied!") : gettext("Copy it by hand");
  button.dataset.label ??= button.textContent ?? "";
  button.textContent = result;
  announce([result]);
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), CONFIRMATION_MS);
}

/**
 * Shares a link through the device's share sheet, or copies it where there is none.
 * @param {HTMLElement} button
 * @param {string} text
 * @param {string} url
 */
export function share(button, text, url) {
  // The promise rejects when the player closes the sheet, which is not an error.
  if (canShare) navigator.share({ text, url }).catch(() => {});
  else copy(button, `${text} ${url}`);
}

const canShare = "share" in navigator;
for (const button of all("[data-share]")) button.hidden = !canShare;
onClick("[data-copy]", (button) => copy(button, linkIn(button.dataset.copy)));
onClick("[data-share]", (button) => {
  share(button, gettext("Play Snakes and Ladders with me!"), linkIn(button.dataset.share));
});
