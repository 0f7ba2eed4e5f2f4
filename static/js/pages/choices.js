// This is the script of every page that includes choices/game.html. Picking a picture sets the
// board, the dice, the finish and the counting, and changing those selects the picture that matches.
import "../site.js";
import { all, find } from "../dom.js";

const RULES = ["board", "dice", "finish", "counting"];

const card = find("#game-choices");
const form = /** @type {HTMLFormElement} */ (card.closest("form"));
/** @type {HTMLInputElement[]} */
const pictures = all("[name=preset]");

let lengthRequest = new AbortController();

const readChoices = () => Object.fromEntries(new FormData(form));

/**
 * Says whether a picture stands for the rules that are chosen.
 * @param {HTMLInputElement} picture
 */
function matches(picture) {
  const chosen = readChoices();
  return RULES.every((rule) => picture.dataset[rule] === chosen[rule]);
}

/** @param {HTMLInputElement} picture */
function choose(picture) {
  for (const rule of RULES) {
    /** @type {HTMLInputElement} */
    const radio = find(`[name=${rule}][value="${picture.dataset[rule]}"]`, card);
    radio.checked = true;
  }
}

function showChoices() {
  for (const picture of pictures) picture.checked = matches(picture);
  const { seats } = readChoices();
  if (!seats) return;
  for (const length of all("[data-seats]")) length.hidden = length.dataset.seats !== seats;
  for (const name of all("[data-seat]")) {
    name.hidden = Number(name.dataset.seat) > Number(seats) && !name.querySelector(".error");
  }
}

async function showLength() {
  lengthRequest.abort();
  lengthRequest = new AbortController();
  const { signal } = lengthRequest;
  const address = new URL(card.dataset.length ?? "", location.href);
  for (const [name, value] of Object.entries(readChoices())) {
    if (card.querySelector(`[name="${name}"]`)) address.searchParams.set(name, String(value));
  }
  try {
    const answer = await fetch(address, { signal });
    find("#length").innerHTML = answer.ok ? await answer.text() : "";
  } catch {
    if (!signal.aborted) find("#length").replaceChildren();
  }
}

card.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "preset") choose(target);
  showChoices();
  showLength();
});

// This event comes after the browser has restored the form of a page that the player went back to.
addEventListener("pageshow", () => {
  showChoices();
  if (!all("#length .error").length) showLength();
  if (!pictures.some(matches)) find("#one-by-one").setAttribute("open", "");
});

for (const dialog of all("#one-screen-form")) {
  // Enter would press the form's first button, which is behind the dialog.
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    find("#start-one-screen").click();
  });
  // A name that the player cannot see is not sent, so it cannot be refused either.
  form.addEventListener("formdata", ({ formData }) => {
    for (const field of all("input", dialog)) {
      if (!field.offsetParent) formData.delete(field.getAttribute("name") ?? "");
    }
  });
}
