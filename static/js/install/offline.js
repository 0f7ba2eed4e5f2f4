// This is the script of the page that says "We can't reach the game". It waits for the site to return.

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 15_000;
const TIMEOUT_MS = 10_000;

// The browser shows this page at the URL that failed, which may be the one a form was posted to.
const isAfterForm = Boolean(document.getElementById("back"));

let leftAt = -Infinity;

function leave() {
  // A tap and a check may come together, and must not go back two pages or restart a slow load.
  if (Date.now() - leftAt < TIMEOUT_MS) return;
  leftAt = Date.now();
  if (isAfterForm) returnToForm();
  else location.reload(); // Unlike a link, this keeps the URL's fragment.
}

/** We never send the form again ourselves, because the server may have acted on it already. */
function returnToForm() {
  // `site.js` saved the form's fields as it was sent, and fills them in again when asked to.
  const draft = JSON.parse(sessionStorage.getItem("draft") ?? "null");
  if (draft) sessionStorage.setItem("draft", JSON.stringify({ ...draft, wanted: true }));
  if (history.length > 1) history.back();
  else location.replace(document.referrer || "/"); // The form opened a new tab.
}

async function isSiteBack() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const url = isAfterForm ? "/" : location.href;
    const response = await fetch(url, { method: "HEAD", cache: "no-store", signal: giveUp.signal });
    return response.headers.has("Content-Language"); // Django adds it, and a proxy does not.
  } catch {
    return false;
  }
}

async function check() {
  if (!document.hidden && (await isSiteBack())) leave();
}

/** @param {number} pause */
function keepChecking(pause) {
  // The random part stops a whole class from asking at the same moment.
  const delay = pause * (0.75 + Math.random() / 2);
  setTimeout(async () => {
    await check();
    keepChecking(Math.min(pause * 1.25, LONGEST_PAUSE_MS));
  }, delay);
}

document.querySelector("#retry, #back")?.addEventListener("click", leave);
addEventListener("online", check);
document.addEventListener("visibilitychange", check);
keepChecking(FIRST_PAUSE_MS);
