// What every page does: dialogs, and keeping what was typed.
import "./net/page.js";
import "./sharing.js";
import { all, element, find, onClick } from "./dom.js";
import { recall, remember } from "./preferences.js";

const { here, problem } = document.body.dataset;

// A refused form answers at its own address. Back and reload would offer to send it again.
if (here) history.replaceState(null, "", here + location.hash);

/** @type {HTMLDialogElement[]} */
const dialogs = all("dialog");
for (const dialog of dialogs) {
  const region = dialog.appendChild(element("div", [], "unseen announcer"));
  region.setAttribute("aria-live", "polite");
  // Only a press that began on the backdrop: selecting text can end there too.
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

// A change of language, or the way back from a problem, brings the page with its fields as they were.
/** @returns {HTMLInputElement[]} */
const fields = () => all("input[id]:not([type=hidden], [readonly], [type=range])");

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

addEventListener("submit", ({ target, defaultPrevented }) => {
  if (problem !== undefined || defaultPrevented) return;
  const values = fields().map((one) => [one.id, one.type === "text" ? one.value : one.checked]);
  const wanted = target === find("#language");
  remember("draft", { here, wanted, values: Object.fromEntries(values) }, "sessionStorage");
});

// Logging in to the admin in another tab renews the CSRF cookie, and the cookie is a token too.
addEventListener(
  "submit",
  () => {
    const token = document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1];
    if (!token) return;
    for (const field of all("[name=csrfmiddlewaretoken]")) field.setAttribute("value", token);
  },
  true,
);
