// Every page imports this module. It opens and closes dialogs, and preserves what was typed in
// forms.
import "./names.js";
import "./net/forms.js";
import "./refusals.js";
import "./sharing.js";
import { all, element, find, onClick } from "./dom.js";
import { recall, remember } from "./preferences.js";

const { here, problem } = document.body.dataset;

// A form with errors is rendered at the address that it was posted to. We restore the page's own
// address, so that Back and Reload do not offer to post it again.
if (here) history.replaceState(null, "", here + location.hash);

/** @type {HTMLDialogElement[]} */
const dialogs = all("dialog");
for (const dialog of dialogs) {
  const region = dialog.appendChild(element("div", [], "unseen announcer"));
  region.setAttribute("aria-live", "polite");
  // A click closes the dialog only if it began on the backdrop, because selecting text can end
  // there too.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    pressedOutside = target === dialog && (x < left || x > right || y < top || y > bottom);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog && pressedOutside) dialog.close();
  });
  if ("open" in dialog.dataset) dialog.showModal();
}
onClick("[data-opens]", ({ dataset }) => {
  /** @type {HTMLDialogElement} */ (find(`#${dataset.opens}`)).showModal();
});
onClick("[data-closes]", (button) => button.closest("dialog")?.close());

// A refused value counts as typed, so that it stays when its form is brought up to date.
for (const field of /** @type {HTMLInputElement[]} */ (all("[data-live] [aria-invalid]"))) {
  field.value += "";
}

// The fields keep their values when the language changes, or the player returns from an error page.
/** @returns {HTMLInputElement[]} */
const fields = () => all("input[id]:not([type=hidden], [readonly], [type=range]), textarea[id]");

function restoreDraft() {
  /** @type {{here: string, wanted: boolean, values: Record<string, string | boolean>} | null} */
  const draft = recall("draft", "sessionStorage");
  if (draft?.wanted && draft.here === here) {
    for (const field of fields()) {
      const value = draft.values[field.id];
      if (typeof value === "boolean") field.checked = value;
      else if (value !== undefined) field.value = value;
    }
  }
  remember("draft", problem !== undefined && draft && { ...draft, wanted: true }, "sessionStorage");
}
restoreDraft();
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) restoreDraft();
  for (const field of all("[autocomplete=away]")) field.setAttribute("autocomplete", "off");
});
// WebKit empties fields with autocomplete="off" at some moment after it brings a page back from
// memory. Filling them in again would race with that, so they lose the value while they are away.
addEventListener("pagehide", () => {
  for (const field of all("[autocomplete=off]")) field.setAttribute("autocomplete", "away");
});

addEventListener("submit", ({ target, defaultPrevented }) => {
  if (problem !== undefined || defaultPrevented) return;
  const values = fields().map((one) => [one.id, /^text/.test(one.type) ? one.value : one.checked]);
  const wanted = target === find("#language");
  remember("draft", { here, wanted, values: Object.fromEntries(values) }, "sessionStorage");
});

// Logging in to the admin in another tab changes the CSRF secret, so forms send the current cookie.
addEventListener(
  "submit",
  () => {
    const token = document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1];
    if (!token) return;
    for (const field of all("[name=csrfmiddlewaretoken]")) field.setAttribute("value", token);
  },
  true,
);
