// This module updates the server-rendered parts of a page (`data-live`) without a reload.
import { all, element } from "../dom.js";
import { patcher } from "./patch.js";

const FETCH_TIMEOUT_MS = 10_000;
// This is the cheapest request that shows whether the server is running.
export const PROBE_URL = "/static/img/icon.svg";
const MESSAGE_READING_MS = 6000;

const liveParts = new Map(
  all("[data-live]:not([data-live] *)").map((part) => [part.id, patcher(part)]),
);
let messagesShownAt = Date.now();

// Requests are numbered, so that a slow response cannot replace that of a later request.
let latestRequest = 0;
let latestShown = 0;

/**
 * Throws unless the server answers in time, with success or with a page that refuses a field.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function fetchPage(address, options) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), FETCH_TIMEOUT_MS);
  const response = await fetch(address, { ...options, signal: timeout.signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.ok || (response.status === 400 && all("#messages > *", page).length)) return page;
  throw new Error(`${address} answered ${response.status}`);
}

/**
 * Brings each live part up to date with `page`, and shows that page's messages.
 * @param {Document} page
 */
export function showLiveParts(page, request = ++latestRequest) {
  // Django sends each message only once, so even an outdated page's messages are shown.
  const messages = all("#messages > *", page);
  if (messages.length) showMessages(messages);
  latestShown = Math.max(latestShown, request);
  const parts = request < latestShown ? [] : all("[data-live]", page);
  const focused = document.activeElement;
  const chosen = /** @type {HTMLInputElement[]} */ (all("[data-live] [type=radio]:checked"));
  for (const fresh of parts) liveParts.get(fresh.id)?.(fresh);
  for (const radio of chosen) radio.checked = true; // A new default would have unchecked it.
  if (focused && !focused.isConnected) document.getElementById(focused.id)?.focus();
  document.dispatchEvent(new Event("refreshed"));
}

/** @param {string} address */
export async function refresh(address) {
  const request = ++latestRequest;
  try {
    showLiveParts(await fetchPage(address), request);
    return true;
  } catch {
    return false;
  }
}

/**
 * Posts a form's fields, and shows the page that the server answers with.
 * @param {string} address
 * @param {FormData} body
 */
export async function post(address, body) {
  const request = ++latestRequest;
  showLiveParts(await fetchPage(address, { method: "POST", body }), request);
  // A request that began meanwhile may have been answered before the form took effect.
  if (request < latestRequest) refresh(document.body.dataset.here ?? "");
}

let beganLeavingAt = -Infinity;
addEventListener("beforeunload", () => {
  beganLeavingAt = Date.now();
});
// Safari on iOS has no `beforeunload`.
addEventListener("submit", ({ defaultPrevented }) => {
  if (!defaultPrevented) beganLeavingAt = Date.now();
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) beganLeavingAt = -Infinity;
});

/**
 * Runs a navigation of our own, but first waits for the player's, which it would cancel. Theirs is
 * often the cause of ours: a form's update arrives before its response, and Firefox fails a page's
 * downloads as soon as the player begins to leave.
 * @param {() => void} navigate
 */
export function unlessLeaving(navigate) {
  setTimeout(navigate, Math.max(0, beganLeavingAt + FETCH_TIMEOUT_MS - Date.now()));
}

export const reload = () => unlessLeaving(() => location.reload());

/** @param {HTMLElement[]} messages */
function showMessages(messages) {
  for (const box of all("#messages")) box.replaceChildren(...messages);
  messagesShownAt = Date.now();
}

/** @param {string} text */
export const showMessage = (text) => showMessages([element("p", [text], "hint")]);

/** Removes the messages on show, as soon as the player has had time to read them. */
export function retireMessages() {
  for (const message of all("#messages > *")) {
    setTimeout(() => message.remove(), messagesShownAt + MESSAGE_READING_MS - Date.now());
  }
}
