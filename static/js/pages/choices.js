// This is the script of every page that includes choices/game.html. Picking a picture sets the
// board, the dice, the finish and the counting, and changing those selects the picture that matches.
import "../common/site.js";
import { all, find } from "../common/dom.js";
import { refresh } from "../common/net/page.js";
import { forgetAbout } from "../common/preferences.js";

const RULES = ["board", "dice", "finish", "counting"];
const ASK_AGAIN_MS = 700;
const MOST_ASKS = 20;
const REFRESH_MS = 5000;

const card = find("#game-choices");
const form = /** @type {HTMLFormElement} */ (card.closest("form"));
/**
 * These pictures are plain games, starting with Classic. The others each stand for a kind of game.
 * @type {HTMLInputElement[]}
 */
const presets = all("[name=preset]:not([data-kind])");

let lengthRequest = new AbortController();

const readChoices = () => Object.fromEntries(new FormData(form));
const chosenKind = () => all("[data-kind]:checked").at(0)?.dataset.kind ?? "plain";

/**
 * @param {HTMLInputElement} preset
 * @param {string} rule
 * @returns {HTMLInputElement}
 */
const radioOf = (preset, rule) => find(`[name=${rule}][value="${preset.dataset[rule]}"]`, card);

/** Returns the choices of the game, without the players' names and the form's other fields. */
function asQuery(query = new URLSearchParams()) {
  for (const [name, value] of Object.entries(readChoices())) {
    if (card.querySelector(`[name="${name}"]`)) query.set(name, String(value));
  }
  return String(query);
}

/** @param {HTMLInputElement} preset */
const matches = (preset) => RULES.every((rule) => radioOf(preset, rule).checked);

/** @param {HTMLInputElement} picture */
function choose(picture) {
  // Another kind of game keeps what the player chose one by one, and otherwise starts from Classic.
  if (picture.dataset.kind && !presets.some(matches)) return;
  const preset = picture.dataset.kind ? presets[0] : picture;
  for (const rule of RULES) radioOf(preset, rule).checked = true;
}

function showChoices() {
  const kind = chosenKind();
  for (const preset of presets) preset.checked = kind === "plain" && matches(preset);
  for (const group of all("[data-kinds]")) {
    group.hidden = !group.dataset.kinds?.split(" ").includes(kind);
    group.toggleAttribute("disabled", group.hidden);
  }
  const { seats, questions } = readChoices();
  for (const link of /** @type {HTMLAnchorElement[]} */ (all("#print, #download-game"))) {
    link.search = asQuery();
    // An earlier game's questions are not offered, because its players must not get the answers.
    link.hidden = kind === "questions" && questions === "same";
  }
  for (const link of all("#download-game")) {
    link.hidden ||= kind !== "plain" && kind !== "questions";
    find("#holds-answers").hidden = kind !== "questions";
  }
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
  address.search = asQuery(address.searchParams);
  try {
    for (let asks = 0; asks < MOST_ASKS; asks++) {
      const answer = await fetch(address, { signal });
      const line = answer.ok ? await answer.text() : "";
      const isPending = line.includes("<p data-pending");
      // Writing the same line again would make a screen reader repeat it.
      if (!asks || !isPending) find("#length").innerHTML = line;
      if (!isPending) return;
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    }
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
  const pictured = chosenKind() === "plain" ? presets : presets.slice(0, 1);
  if (!pictured.some(matches)) find("#one-by-one").setAttribute("open", "");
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

const { series } = form.dataset;
if (series) {
  // What is chosen for the next game overrides the counting switches of the last game's menu.
  form.addEventListener("submit", () => forgetAbout(series));
  // This page lists the players, who can be renamed, and it has no socket.
  setInterval(() => document.hidden || refresh(location.href), REFRESH_MS);
}
