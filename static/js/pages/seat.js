// This is the script of a private link's page. The secret is in the URL's fragment, which the
// server never receives, so the script copies it into the form.
import "../common/site.js";
import { all, find } from "../common/dom.js";

/** @type {HTMLFormElement} */
const form = find("#claiming");
const languageAddress = find("#language").getAttribute("action");

function readToken() {
  find("#token").setAttribute("value", location.hash.slice(1));
  // A redirect inherits the fragment. The token must survive a change of language, and must not
  // reach the game's own address, which people share.
  find("#language").setAttribute("action", languageAddress + location.hash);
  form.action = location.pathname;
}

readToken();
addEventListener("hashchange", () => {
  readToken();
  for (const refusal of all("#refusal")) refusal.remove();
});
if ("pressedEarly" in form.dataset && location.hash.length > 1) {
  find("#refusal").remove();
  form.submit();
}
