// This script runs beside the game page's own, in homework. It shows how far the child has got,
// and tells them when they are done.
import { find } from "../../common/dom.js";
import { fetchPage } from "../../common/net/page.js";

const TRY_AGAIN_MS = 3000;

const pill = find("#homework");
const meter = find("#homework-meter");
/** @type {HTMLDialogElement} */
const congratulations = find("#homework-done");
let latestRequest = 0;

const isDone = () => Boolean(meter.querySelector("[data-done]"));

async function showProgress() {
  const request = ++latestRequest;
  try {
    const { body } = await fetchPage(pill.dataset.progress ?? "");
    if (
      request < latestRequest ||
      isDone() ||
      body.textContent?.trim() === meter.textContent?.trim()
    )
      return;
    meter.replaceChildren(...body.childNodes);
    if (isDone()) congratulations.showModal();
  } catch {
    setTimeout(() => request === latestRequest && showProgress(), TRY_AGAIN_MS);
  }
}

find(".brand").replaceWith(pill);
// The log gains a line when a move has been shown, so the meter gives no result away.
new MutationObserver(() => isDone() || showProgress()).observe(find("#log"), { childList: true });
