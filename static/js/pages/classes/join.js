// This is the script of the form by which pupils join. It always offers one more name.
import "../../common/site.js";
import { all, find } from "../../common/dom.js";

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
