// This is the script of the form by which pupils join. It always offers one more name.
import "../../common/site.js";
import { all, find } from "../../common/dom.js";
import { fetchPage } from "../../common/net/page.js";

const DOOR_CHECK_MS = 5000;

function offerAnotherName() {
  let isPreviousFilled = true;
  for (const partner of all("[data-partner]")) {
    const { value } = /** @type {HTMLInputElement} */ (find("input", partner));
    if (value || isPreviousFilled) partner.hidden = false;
    isPreviousFilled = Boolean(value);
  }
}

offerAnotherName();
addEventListener("input", offerAnotherName);

/** A device outside the class has no socket, so it asks whether the door has opened. */
async function checkDoor() {
  const page = await fetchPage(document.body.dataset.here ?? "").catch(() => null);
  if (!page || all("#closed", page).length) return;
  if (all("#class-list", page).length) location.replace(document.body.dataset.here ?? "");
  else for (const notice of all("#closed, #refusal")) notice.remove(); // What was typed stays.
}

setInterval(() => {
  if (!document.hidden && all("#closed").length) checkDoor();
}, DOOR_CHECK_MS);
