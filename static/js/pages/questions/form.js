// This is the script of the teachers' page, where a list is pasted or a file is chosen.
import "../../common/site.js";
import { element, find } from "../../common/dom.js";
import { recall, remember } from "../../common/preferences.js";

const ROOM_FOR_HEADERS = 1000; // Each field of a request has some, beside its content.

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
const { maxBytes, tooLarge = "" } = form.dataset;

// What was typed outlasts a reload, a change of language and a look at another page. The sheet
// empties this draft once the list has been saved.
function restoreDraft() {
  const draft = recall("set-draft", "sessionStorage");
  if (!draft) return;
  text.value = draft.text;
  title.value = draft.title;
}
if (refusal.hidden) restoreDraft();
else refusal.focus();
// WebKit empties fields with autocomplete="off" just after it brings a page back from memory.
addEventListener("pageshow", ({ persisted }) => persisted && setTimeout(restoreDraft));
form.addEventListener("input", () => {
  remember("set-draft", { text: text.value, title: title.value }, "sessionStorage");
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

// The server hangs up on a large request, and the browser would show a page of its own.
form.addEventListener("submit", (event) => {
  const content = [text.value.replaceAll("\n", "\r\n"), title.value, ...(file.files ?? [])];
  if (new Blob(content).size + ROOM_FOR_HEADERS <= Number(maxBytes)) return;
  event.preventDefault();
  const error = element("p", [tooLarge], "error");
  error.setAttribute("role", "alert");
  refusal.replaceChildren(error);
  refusal.hidden = false;
  refusal.focus();
});
