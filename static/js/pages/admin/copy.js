// Copies a new private link to the clipboard.
import { find } from "../../common/dom.js";

/** @type {HTMLInputElement} */
const link = find("#private-link");
const button = find("#copy");

button.addEventListener("click", () => {
  link.focus();
  link.setSelectionRange(0, link.value.length);
  // Unlike `navigator.clipboard`, this works on plain HTTP. If it fails, the link stays selected.
  if (document.execCommand("copy")) button.textContent = button.dataset.done ?? "";
});
