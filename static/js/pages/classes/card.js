// This is the script of the page that a pupil's card opens. The secret is in the URL's fragment,
// which the server never receives, so the script sends it.
import "../../common/site.js";
import { find } from "../../common/dom.js";

function openCard() {
  const token = location.hash.slice(1);
  if (!token) return;
  // The next child on this tablet must not find the card by going Back.
  history.replaceState(null, "", location.pathname);
  find("#token").setAttribute("value", token);
  find("#choices").hidden = true;
  find("#opening").hidden = false; // Its button stays, in case the network fails.
  find("#claim").click();
}

openCard();
addEventListener("hashchange", openCard);
