// This module sends `data-in-place` forms in the background. If the server cannot be reached, any
// form stays on its page, with all that was typed in it.
import { all, find } from "../dom.js";
import { fetchPage, PROBE_URL, post } from "./page.js";

const RECHECK_MS = 5000;

const notSent = find("#not-sent");
const sending = new WeakSet();
let isProbed = false;
let recheckTimer = 0;

const probe = () => fetchPage(PROBE_URL, { method: "HEAD", cache: "no-store" });

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const isInPlace = "inPlace" in form.dataset;
  // The service worker has a page for a form that fails, but plain HTTP has no service worker.
  const needsProbe = !navigator.serviceWorker && !isProbed;
  if (event.defaultPrevented || !(isInPlace || needsProbe)) return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  notSent.hidden = true;
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  await (isInPlace ? sendInPlace : sendIfServerAnswers)(form, button).catch(showNotSent);
  sending.delete(form);
});

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
async function sendInPlace(form, button) {
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  const dialog = form.closest("dialog");
  const messages = find("#messages");
  messages.replaceChildren();
  await post(form.action, body);
  if (messages.children.length)
    dialog?.close(); // An open dialog would cover the messages.
  else if (form.closest("[data-live]")) form.reset(); // Its fields show what the server now has.
}

/**
 * Without this check, the browser's own error page would take the form's place.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
async function sendIfServerAnswers(form, button) {
  await probe();
  isProbed = true;
  // iOS 15 has no `requestSubmit`. Enter in a field also names the form's first button.
  if (button) button.click();
  else form.submit();
  isProbed = false;
}

function showNotSent() {
  (all("dialog[open]").pop() ?? document.body).append(notSent);
  notSent.hidden = false;
  hideOnceServerAnswers();
}

function hideOnceServerAnswers() {
  clearTimeout(recheckTimer);
  recheckTimer = setTimeout(() => {
    probe().then(() => notSent.setAttribute("hidden", ""), hideOnceServerAnswers);
  }, RECHECK_MS);
}
