// This is the script of the sheet, on which a teacher checks a list, edits a set or writes one.
import "../../common/site.js";
import { element, find, onClick } from "../../common/dom.js";
import { remember } from "../../common/preferences.js";
import { forgetDraft, keepDraft, recallDraft } from "../../questions/draft.js";
import { Grid } from "../../questions/grid.js";
import { showLanguages } from "../../questions/languages.js";
import { requestToReread, showReading, swapRoles } from "../../questions/reading.js";
import * as rows from "../../questions/rows.js";

/**
 * @typedef {object} Sheet
 * @property {string} origin What it was made from: a list's hash or a set's code. It may be empty.
 * @property {string} replaces The code of the set that saving changes. Empty for a new set.
 * @property {string} title
 * @property {string[]} languages The tags of the questions' language and of the answers'.
 * @property {import("../../questions/rows.js").Row[]} rows
 * @property {import("../../questions/reading.js").Source | null} source
 * @property {import("../../questions/reading.js").Reading | null} reading
 * @property {string[]} leftOut The titles, columns and sheets that were not used.
 * @property {boolean} [isEdited]
 */

const PATIENCE_MS = 60_000;
const TOO_LARGE = 413;

/** @type {HTMLFormElement} */
const form = find("#saving");
/** @type {HTMLInputElement} */
const title = find("#title");
/** @type {HTMLSelectElement[]} */
const languages = [find("#question-language"), find("#answer-language")];
const page = find("main");
const refusal = find("#refusal");
const { failed = "", tooLarge = "", chooseFirst = "" } = form.dataset;
const { sheet: sent, limits, reasons } = JSON.parse(find("#sheet-data").textContent ?? "");

// A reload of a list that was posted brings an empty sheet, so there the draft is all that there is.
const draft = recallDraft();
/** @type {Sheet} */
const sheet = draft && (!sent.origin || draft.origin === sent.origin) ? draft : sent;
const grid = new Grid(limits, reasons, edited);

title.value = sheet.title ||= sent.title;
sheet.languages ??= sent.languages;
find("#restored").hidden = !sheet.isEdited;
show();
if (sheet.source) keepDraft(sheet);
// If most rows failed, but not for want of a tick, the columns were probably misread.
const misread = grid.reasons.filter((reason) => reason && reason !== "no_right_answer");
find("#columns").toggleAttribute("open", misread.length * 2 > sheet.rows.length);

function show() {
  if (!sheet.rows.length) sheet.rows.push(rows.blankRow(), rows.blankRow(), rows.blankRow());
  showReading(sheet.reading);
  for (const [place, list] of languages.entries()) showLanguages(list, sheet.languages[place]);
  find("#left-out").hidden = !sheet.leftOut.length;
  find("#left-out span").replaceChildren(...sheet.leftOut.map((name) => element("q", [name])));
  grid.show(sheet.rows);
  showTotals();
}

function showTotals() {
  const kept = sheet.rows.filter(rows.isKept);
  const faulty = grid.reasons.filter(Boolean).length;
  title.placeholder = kept[0]?.text ?? ""; // A set with no title is named after this.
  find("#ready b").textContent = String(kept.length - faulty);
  find("#next-fault b").textContent = String(faulty);
  find("#next-fault").hidden = find("#not-asked").hidden = !faulty;
  find("#swap").hidden = !rows.arePairs(kept);
  const hasAnswers = kept.some((row) => rows.filledOptions(row).length);
  find("#talking").hidden = hasAnswers || !sheet.source || !kept.length;
}

function edited() {
  sheet.isEdited = true;
  refusal.textContent = "";
  keepDraft(sheet);
  showTotals();
}

title.addEventListener("input", () => {
  sheet.title = title.value;
  edited();
});
for (const list of languages) {
  list.addEventListener("change", () => {
    sheet.languages = languages.map(({ value }) => value);
    edited();
  });
}
onClick("#add-row", () => grid.add());
onClick("#next-fault", () => grid.goToNextFault());
onClick("#discard", () => {
  forgetDraft();
  if (sheet.source) location.replace(form.dataset.listForm ?? "");
  else location.reload();
});
onClick("#swap", () => {
  rows.swap(sheet.rows);
  sheet.languages.reverse();
  if (sheet.reading) swapRoles(sheet.reading);
  show();
  edited();
});

onClick("#way-list button", reread);
for (const controls of [find("#columns"), find("#encoding")]) {
  controls.addEventListener("change", ({ target }) => reread(/** @type {Element} */ (target)));
}

let latestReread = 0;

/** @param {Element} control */
async function reread(control) {
  if (!sheet.source || !sheet.reading) return;
  const request = ++latestReread;
  const body = requestToReread(sheet.source, sheet.reading, control);
  page.setAttribute("aria-busy", "true");
  const answer = await post(form.dataset.reread ?? "", body);
  if (request !== latestReread) return;
  page.removeAttribute("aria-busy");
  if (answer.error) {
    showReading(sheet.reading); // The controls go back to what the rows still show.
    refusal.textContent = answer.error;
    return;
  }
  sheet.reading = answer.reading;
  sheet.leftOut = answer.leftOut;
  sheet.rows = rows.withEdits(answer.rows, sheet.rows);
  show();
  edited();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (page.hasAttribute("aria-busy")) return;
  if (sheet.reading?.ways.length && sheet.reading.way === null) {
    refusal.textContent = chooseFirst;
    find("#ways").focus();
    return;
  }
  const kept = sheet.rows.filter(rows.isKept);
  const checked = kept.map((row) => ({ ...row, reason: rows.readersDoubt(row) }));
  const content = JSON.stringify({ rows: checked, leftOut: sheet.leftOut });
  const body = new FormData();
  body.set("title", sheet.title);
  body.set("question_language", sheet.languages[0]);
  body.set("answer_language", sheet.languages[1]);
  body.set("replaces", sheet.replaces);
  body.set("sheet", new Blob([content]), "sheet.json");
  page.setAttribute("aria-busy", "true");
  const answer = await post(form.action, body);
  if (answer.address) return openSet(answer.address);
  page.removeAttribute("aria-busy");
  refusal.textContent = answer.error;
  if (answer.isGone) sheet.replaces = "";
});

/**
 * Back must not show pupils the answers, so the sheet leaves the history and the form is emptied.
 * @param {string} address
 */
function openSet(address) {
  forgetDraft();
  if (sheet.source) remember("set-draft", { text: "", title: "" }, "sessionStorage");
  location.replace(address);
}

/**
 * Returns the server's answer, or else an `error` that says why there was none.
 * @param {string} address
 * @param {FormData} body
 */
async function post(address, body) {
  refusal.textContent = "";
  // The cookie is current even if she has logged in to the admin since this page was loaded.
  body.set("csrfmiddlewaretoken", document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1] ?? "");
  // The server hangs up on a large request, which a browser may report as a network failure.
  if (new Blob([...body.values()]).size > limits.bytes) return { error: tooLarge };
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { method: "POST", body, signal: giveUp.signal });
    return response.status === TOO_LARGE ? { error: tooLarge } : await response.json();
  } catch {
    return { error: failed };
  }
}
