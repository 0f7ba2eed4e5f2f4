// This is the desk's script. With a token in its address, the page offers to open that desk.
import "../seat.js";
import { all, find, onClick } from "../../common/dom.js";

function showOffer() {
  const isArriving = location.hash.startsWith("#desk-") || !all("#desk").length;
  find("#arriving").hidden = !isArriving;
  for (const desk of all("#desk")) desk.hidden = isArriving;
}
showOffer();
addEventListener("hashchange", showOffer);

// Copying the link or printing it counts as keeping it, which ends the reminders.
onClick("[data-copy], #print-link", async () => {
  /** @type {HTMLFormElement} */
  const form = find("#kept");
  const request = { method: "POST", body: new FormData(form), keepalive: true };
  const answer = await fetch(form.action, request).catch(() => null);
  if (answer?.ok) find("#not-kept").hidden = true;
});
onClick("#print-link", () => print());
