// Brings the parts of a page that the server draws up to date, without leaving it.
import { all, element, find } from "../dom.js";

const PATIENCE_MS = 10_000;

let latestRefresh = 0; // An answer that a later one has overtaken is dropped.

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function fetchPage(address, options) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const response = await fetch(address, { ...options, signal: giveUp.signal });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * Swap in each live part that differs, keeping the focus and the choices made in it.
 * @param {Document} page
 */
export function adopt(page, selector = "[data-live]") {
  for (const fresh of all(selector, page)) {
    const stale = document.getElementById(fresh.id);
    const isMessage = fresh.id === "messages"; // Each is sent once, so none is no news.
    if (!stale || (isMessage ? !fresh.children.length : sent.get(fresh.id) === gist(fresh)))
      continue;
    sent.set(fresh.id, gist(fresh));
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
 * Without its CSRF token, which is masked anew for each response.
 * @param {HTMLElement} part
 */
const gist = (part) => part.outerHTML.replace(/value="\w{32,64}"/g, "");

// Each part as the server last sent it, before any script touched it.
const sent = new Map(all("[data-live]").map((part) => [part.id, gist(part)]));

/** @param {string} address */
export async function refresh(address) {
  const request = ++latestRefresh;
  try {
    const page = await fetchPage(address);
    if (request === latestRefresh) adopt(page);
    return true;
  } catch {
    return false;
  }
}

let leavingSince = -Infinity;
addEventListener("submit", ({ defaultPrevented }) => {
  if (!defaultPrevented) leavingSince = Date.now();
});

/** Unless a form is taking us elsewhere: its own news often comes before its answer. */
export function reload() {
  setTimeout(() => location.reload(), Math.max(0, leavingSince + PATIENCE_MS - Date.now()));
}

addEventListener("pageshow", () => {
  leavingSince = -Infinity;
});

/** @param {string} text */
export function tell(text) {
  find("#messages").replaceChildren(element("p", [text], "hint"));
}

const sending = new WeakSet();

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  const body = new FormData(form);
  const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter ?? {});
  if (name) body.set(name, value);
  const dialog = form.closest("dialog");
  const messages = find("#messages");
  messages.replaceChildren();
  try {
    adopt(await fetchPage(form.action, { method: "POST", body }));
  } catch {
    tell(messages.dataset.failed ?? "");
  }
  if (messages.children.length) dialog?.close(); // Or it would hide them.
  sending.delete(form);
});
