// The Copy and Share buttons beside a link.
import { find } from "./dom.js";
import { announce } from "./log.js";
import { gettext } from "./words.js";

const CONFIRMATION_MS = 2000;

/** @param {string | undefined} id */
const inputOf = (id) => /** @type {HTMLInputElement} */ (find(`#${id}`));

/** @param {HTMLInputElement} input */
async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain HTTP has no `navigator.clipboard`, but the old way still works there.
    input.focus();
    input.setSelectionRange(0, input.value.length);
    return document.execCommand("copy");
  }
}

export function enableSharing() {
  for (const button of document.querySelectorAll("button")) {
    const { copy: copied, share: shared } = button.dataset;
    if (copied) {
      const label = button.textContent;
      button.addEventListener("click", async () => {
        const done = await copy(inputOf(copied));
        const result = done ? gettext("Copied!") : gettext("Copy it by hand");
        if (done) button.focus();
        button.textContent = result;
        announce([result]);
        setTimeout(() => button.replaceChildren(label), CONFIRMATION_MS);
      });
    }
    if (shared && "share" in navigator) {
      button.hidden = false;
      button.addEventListener("click", () => {
        const text = gettext("Play Snakes and Ladders with me!");
        // It rejects when the player closes the sheet, which needs no answer.
        navigator.share({ text, url: inputOf(shared).value }).catch(() => {});
      });
    }
  }
}
