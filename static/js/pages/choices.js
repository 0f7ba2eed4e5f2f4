// This is the script of the page where a game is chosen. Picking a preset sets the board, the dice
// and the finish, and changing those selects the preset that matches.
import "../site.js";
import { all, find } from "../dom.js";

/** @type {HTMLFormElement} */
const form = find("#choices");
/** @type {HTMLInputElement[]} */
const presets = all("[name=preset]");
const RULES = ["board", "dice", "finish"];

let lengthRequest = new AbortController();

function showChoices() {
  const chosen = new FormData(form);
  const seats = String(chosen.get("seats"));
  for (const preset of presets) {
    preset.checked = RULES.every((rule) => preset.dataset[rule] === chosen.get(rule));
  }
  for (const length of all("[data-seats]")) length.hidden = length.dataset.seats !== seats;
  for (const name of all("[data-seat]")) name.hidden = Number(name.dataset.seat) > Number(seats);
  showLength(chosen);
}

/** @param {FormData} chosen */
async function showLength(chosen) {
  lengthRequest.abort();
  lengthRequest = new AbortController();
  const { signal } = lengthRequest;
  const query = [...RULES, "seats", "counting"].map((name) => [
    name,
    String(chosen.get(name) ?? ""),
  ]);
  try {
    const answer = await fetch(`${form.dataset.length}?${new URLSearchParams(query)}`, { signal });
    find("#length").innerHTML = answer.ok ? await answer.text() : "";
  } catch {
    if (!signal.aborted) find("#length").replaceChildren();
  }
}

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.type === "text") return;
  if (target.name === "preset") {
    /** @param {string} id */
    const box = (id) => /** @type {HTMLInputElement} */ (find(`#${id}`));
    for (const rule of RULES) box(`${rule}-${target.dataset[rule]}`).checked = true;
    box("counting").checked = Boolean(target.dataset.counting);
  }
  showChoices();
});

// Enter would press the form's first button, which is behind the dialog.
find("#one-screen-form").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  find("#start-one-screen").click();
});

// This event comes after the browser has restored the form of a page that the player went back to.
addEventListener("pageshow", () => {
  const refusal = all("#length .error");
  showChoices();
  if (refusal.length) lengthRequest.abort();
  if (!presets.some((preset) => preset.checked)) find("#one-by-one").setAttribute("open", "");
});
