// This module fills the one dialog in which the teacher acts on a pupil.
import { all, element, find, onClick } from "../common/dom.js";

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

/**
 * Offers every other line of the class list. The heading above each tells two namesakes apart.
 * @param {string} id
 */
function offerToMerge(id) {
  const groups = all("#listed ul").map((list) => {
    const group = element("optgroup", []);
    group.setAttribute("label", list.previousElementSibling?.textContent ?? "");
    for (const other of all(`[data-pupil]:not([data-pupil="${id}"])`, list)) {
      group.append(new Option(nameOn(other), other.dataset.pupil));
    }
    return group;
  });
  find("#into").append(...groups);
}

function forgetNames() {
  for (const part of all("#pupil-animal, #pupil-name, #neighbours")) part.replaceChildren();
  for (const group of all("#into optgroup")) group.remove();
  /** @type {HTMLInputElement} */ (find("#new-name")).value = "";
}

onClick("[data-pupil]", ({ dataset: { pupil: id = "" } }) => {
  // They may be both on the class list and on the wall, where more is known of them.
  const [button] = all(`#pupil-${id}, #listed-${id}`);
  const isGone = Boolean(find(`#listed-${id}`).closest("[data-gone]"));
  forgetNames();
  offerToMerge(id);
  find("#pupil-animal").append(find(`#listed-${id} .animal`).cloneNode(true));
  find("#marking-gone").hidden = isGone || document.body.dataset.stage === "ended";
  find("#marking-returned").hidden = !isGone;
  /** @type {HTMLAnchorElement} */ (find("#one-card")).search = `pupil=${id}`;
  const table = button.closest(".table");
  const isPlaying = table && !isGone;
  const hasRobot = Boolean(button.closest(".robot"));
  for (const field of all("[name=pupil]", dialog)) {
    field.setAttribute("value", id);
  }
  find("#pupil-name").textContent = nameOn(button);
  /** @type {HTMLInputElement} */ (find("#new-name")).value = nameOn(button);
  find("#calling-robot").hidden = !isPlaying || hasRobot;
  find("#dismissing-robot").hidden = !isPlaying || !hasRobot;
  find("#moving").hidden = !isPlaying;
  find("#neighbours").replaceChildren(
    ...(table ? neighboursOf(button, table) : []).map(offerToShare),
  );
  dialog.showModal();
});

// The closed dialog keeps no name, because the teacher may just have removed it.
dialog.addEventListener("close", () => {
  // This event comes late, and she may already have chosen another pupil.
  if (!dialog.open) forgetNames();
});

// The class list stays open from one pupil to the next, unless it would cover a message.
new MutationObserver((changes) => {
  if (!changes.some(({ addedNodes }) => addedNodes.length)) return;
  /** @type {HTMLDialogElement} */ (find("#class-list")).close();
}).observe(find("#messages"), { childList: true });
