// This module fills the one dialog in which the teacher acts on a pupil.
import { all, find, onClick } from "../common/dom.js";

/** @type {HTMLDialogElement} */
const dialog = find("#pupil");
/** @type {HTMLTemplateElement} */
const neighbourTemplate = find("#neighbour");

/** @param {HTMLElement} button */
const nameOn = (button) => find("bdi", button).textContent ?? "";

/**
 * Returns one pupil from each of the other devices at a pupil's table.
 * @param {HTMLElement} button
 * @param {Element} table
 */
function neighboursOf(button, table) {
  const others = all("[data-pupil]", table).filter(
    ({ dataset }) => dataset.device && dataset.device !== button.dataset.device,
  );
  return [...new Map(others.map((other) => [other.dataset.device, other])).values()];
}

/** @param {HTMLElement} neighbour */
function offerToShare(neighbour) {
  const offer = /** @type {HTMLElement} */ (neighbourTemplate.content.children[0].cloneNode(true));
  offer.setAttribute("value", neighbour.dataset.pupil ?? "");
  find("bdi", offer).textContent = nameOn(neighbour);
  return offer;
}

onClick("[data-pupil]", (button) => {
  const table = button.closest(".table");
  const isPlaying = table && !table.matches(".won");
  const hasRobot = Boolean(button.closest(".robot"));
  for (const field of all("[name=pupil]", dialog)) {
    field.setAttribute("value", button.dataset.pupil ?? "");
  }
  find("#pupil-name").textContent = nameOn(button);
  /** @type {HTMLInputElement} */ (find("#new-name")).value = nameOn(button);
  find("#calling-robot").hidden = !isPlaying || hasRobot;
  find("#dismissing-robot").hidden = !isPlaying || !hasRobot;
  find("#moving").hidden = !table;
  find("#neighbours").replaceChildren(
    ...(table ? neighboursOf(button, table) : []).map(offerToShare),
  );
  dialog.showModal();
});

// The closed dialog keeps no name, because the teacher may just have removed it.
dialog.addEventListener("close", () => {
  if (dialog.open) return; // This event comes late, and she has already chosen another pupil.
  for (const part of all("#pupil-name, #neighbours")) part.replaceChildren();
  /** @type {HTMLInputElement} */ (find("#new-name")).value = "";
});
