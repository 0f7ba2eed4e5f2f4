// The teachers' page. Its form is sent without leaving the page, so that a refusal keeps both the
// text and the chosen file, even when it comes from a proxy or the network is down.
import "../../common/site.js";
import { element, find } from "../../common/dom.js";
import { recall, remember } from "../../common/preferences.js";

const PATIENCE_MS = 60_000;
const TOO_LARGE = 413;

/** @type {HTMLFormElement} */
const form = find("#new-set");
/** @type {HTMLTextAreaElement} */
const text = find("#text");
/** @type {HTMLInputElement} */
const title = find("#title");
/** @type {HTMLInputElement} */
const file = find("#file");
const refusal = find("#refusal");
const removeFile = find("#remove-file");
const { maxBytes, tooLarge = "", failed = "" } = form.dataset;

// What was typed outlasts a reload, a change of language and a look at another page.
const draft = recall("set-draft", "sessionStorage");
if (draft?.from === location.search && text.value === text.defaultValue && refusal.hidden) {
  text.value = draft.text;
  title.value = draft.title;
}
form.addEventListener("input", () => {
  const typed = { from: location.search, text: text.value, title: title.value };
  remember("set-draft", typed, "sessionStorage");
});

function offerToRemoveFile() {
  removeFile.hidden = !file.value;
}
addEventListener("pageshow", offerToRemoveFile);
file.addEventListener("change", offerToRemoveFile);
removeFile.addEventListener("click", () => {
  file.value = "";
  file.focus();
  offerToRemoveFile();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const body = new FormData(form);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (button?.name) body.set(button.name, button.value);
  form.setAttribute("aria-busy", "true");
  await send(body).catch(() => refuse(failed));
  form.removeAttribute("aria-busy");
});

/** @param {FormData} body */
async function send(body) {
  // The server hangs up on a large request, which a browser may report as a network failure.
  if ((await new Response(body).blob()).size > Number(maxBytes)) return refuse(tooLarge);
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const response = await fetch(form.action, { method: "POST", body, signal: giveUp.signal });
  if (response.redirected) return openSet(response.url);
  if (response.status === TOO_LARGE) return refuse(tooLarge);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  page.querySelector("noscript")?.remove();
  show(...find("#refusal", page).childNodes);
}

/**
 * Settles only if Back returns to this page, so that the set cannot be saved twice meanwhile.
 * @param {string} address
 */
function openSet(address) {
  remember("set-draft", null, "sessionStorage");
  refusal.hidden = true;
  location.assign(address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** @param {string} sentence */
function refuse(sentence) {
  const error = element("p", [sentence], "error");
  error.setAttribute("role", "alert");
  show(error);
}

/** @param {Node[]} nodes */
function show(...nodes) {
  refusal.replaceChildren(...nodes);
  refusal.hidden = false;
  refusal.focus();
}
