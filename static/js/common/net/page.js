// This module updates the server-rendered parts of a page (`data-live`) without a reload.
import { all, element, find } from "../dom.js";

const FETCH_TIMEOUT_MS = 10_000;
// This is the cheapest request that shows whether the server is running.
export const PROBE_URL = "/static/img/icon.svg";
const LIVE_PARTS = "[data-live]";

// Requests are numbered, so that a slow response cannot replace that of a later request.
let latestRequest = 0;
let latestShown = 0;

/**
 * Throws unless the server answers in time, and with success.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function fetchPage(address, options) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), FETCH_TIMEOUT_MS);
  const response = await fetch(address, { ...options, signal: timeout.signal });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * Replaces each live part that differs in `page`, and keeps the focus and the checked inputs.
 * @param {Document} page
 */
export function replaceLiveParts(page, selector = LIVE_PARTS, request = ++latestRequest) {
  latestShown = Math.max(latestShown, request);
  // An outdated page may still hold a message that no other page will repeat.
  for (const fresh of all(request < latestShown ? "#messages" : selector, page)) {
    const stale = document.getElementById(fresh.id);
    // Django sends each message only once, so an empty box must not erase the messages on show.
    const isMessage = fresh.id === "messages";
    if (
      !stale ||
      (isMessage ? !fresh.children.length : lastSentHtml.get(fresh.id) === comparableHtml(fresh))
    )
      continue;
    lastSentHtml.set(fresh.id, comparableHtml(fresh));
    const focused = stale.contains(document.activeElement) && document.activeElement?.id;
    const chosen = all(":checked", stale).map(({ id }) => id);
    stale.hidden = fresh.hidden;
    stale.replaceChildren(...fresh.childNodes);
    for (const id of chosen) document.getElementById(id)?.click();
    if (focused) document.getElementById(focused)?.focus();
  }
  document.dispatchEvent(new Event("refreshed"));
}

/**
 * Returns a part's HTML without its CSRF token, which differs in every response.
 * @param {HTMLElement} part
 */
const comparableHtml = (part) => part.outerHTML.replace(/value="\w{32,64}"/g, "");

// This holds each live part as the server last sent it, before any script changed it.
const lastSentHtml = new Map(all(LIVE_PARTS).map((part) => [part.id, comparableHtml(part)]));

/** @param {string} address */
export async function refresh(address) {
  const request = ++latestRequest;
  try {
    replaceLiveParts(await fetchPage(address), LIVE_PARTS, request);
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
  replaceLiveParts(await fetchPage(address, { method: "POST", body }), LIVE_PARTS, request);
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

/** @param {string} text */
export function showMessage(text) {
  find("#messages").replaceChildren(element("p", [text], "hint"));
}
