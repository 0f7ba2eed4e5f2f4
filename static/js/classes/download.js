// This module fetches the workbook, and says that it is coming. A year's takes a few seconds.
import { all } from "../common/dom.js";

/** @param {Response} response */
function fileNameOf(response) {
  const header = response.headers.get("Content-Disposition") ?? "";
  const [, encoded, quoted = ""] = header.match(/utf-8''(.+)|"(.+)"/) ?? [];
  return encoded ? decodeURIComponent(encoded) : quoted;
}

/** @param {HTMLAnchorElement} link */
async function download(link) {
  const label = link.textContent;
  link.setAttribute("aria-disabled", "true");
  link.textContent = link.dataset.preparing ?? "";
  try {
    const response = await fetch(link.href);
    if (!response.ok) throw new Error(`${link.href} answered ${response.status}`);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: fileNameOf(response) }).click();
  } catch {
    location.assign(link.href); // The browser, or the server's page, says what is wrong.
  }
  link.removeAttribute("aria-disabled");
  link.textContent = label;
}

for (const link of all("#download")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (!link.hasAttribute("aria-disabled")) download(/** @type {HTMLAnchorElement} */ (link));
  });
}
