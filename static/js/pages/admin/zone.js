// Tells the server this browser's time zone, which it needs to know where each day begins.
import { find } from "../../common/dom.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** @type {HTMLMetaElement} */
const page = find('meta[name="admin-zone"]');
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const cookie = `admin_zone=${timeZone}:${-new Date().getTimezoneOffset()}`;
const isStored = () => document.cookie.split("; ").includes(cookie);

if (!isStored()) {
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store.
  document.cookie = `${cookie}; path=${page.content}; max-age=${YEAR_SECONDS}; samesite=lax`;
  if (isStored() && "reloads" in page.dataset) location.reload();
}
