// A player's name is stored in a cookie once it has been used in a game. Until then this module
// carries what they typed to every other field that asks for it, on this page and the next.
import { all } from "./dom.js";
import { recall, remember } from "./preferences.js";

const OWN_NAME = "#name, #local-name";

function fillIn() {
  const name = recall("name", "sessionStorage");
  for (const field of /** @type {HTMLInputElement[]} */ (all(OWN_NAME))) {
    if (name !== null && field.value !== name) field.value = name;
  }
}

if (document.body.dataset.role === "player") {
  // The name has been used, and the field on a player's page is for somebody beside them.
  remember("name", null, "sessionStorage");
} else {
  addEventListener("pageshow", fillIn);
  addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.matches(OWN_NAME))) return;
    remember("name", target.value, "sessionStorage");
    fillIn();
  });
}
