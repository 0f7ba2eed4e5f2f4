// Fetches a drawing's art and figures. It sends one request at a time, always for the latest
// drawing, and retries until the server answers.
import { queryOf } from "./drawing.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */
/**
 * @typedef {object} Preview
 * @property {import("./drawing.js").Jump[] | null} jumps Null if they could not be read.
 * @property {import("./drawing.js").Jump[]} readable The ones that could.
 * @property {number[]} at_fault
 * @property {string} art
 * @property {string} verdict
 */

const DEBOUNCE_MS = 120; // A burst of taps or keys makes only one request.
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
const TIMEOUT_MS = 15000;

/**
 * @param {string} url
 * @param {{onPreview: (preview: Preview) => void, onConnection: (isConnected: boolean) => void}} listener
 * @returns {(drawing: Drawing) => void}
 */
export function createPreviewLoader(url, { onPreview, onConnection }) {
  /** @type {Drawing | null} */
  let latest = null;
  let isLoading = false;
  let failures = 0;
  let timer = 0;

  /** @param {number} milliseconds */
  function loadAfter(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(load, milliseconds);
  }

  async function load() {
    const requested = latest;
    if (isLoading || !requested) return;
    isLoading = true;
    const preview = await fetchPreview(requested);
    isLoading = false;
    failures = preview ? 0 : failures + 1;
    if (!preview) {
      loadAfter(Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * failures) * (0.5 + Math.random()));
    } else if (requested === latest) {
      latest = null;
      onPreview(preview);
    } else {
      loadAfter(0);
    }
  }

  /**
   * @param {Drawing} drawing
   * @returns {Promise<Preview | null>}
   */
  async function fetchPreview(drawing) {
    const controller = new AbortController();
    const timeout = setTimeout(() => controller.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(`${url}?${queryOf(drawing)}`, { signal: controller.signal });
      onConnection(response.status < 500);
      return response.ok ? await response.json() : null;
    } catch {
      onConnection(false);
      return null;
    } finally {
      clearTimeout(timeout);
    }
  }

  addEventListener("online", () => loadAfter(0));
  return (drawing) => {
    latest = drawing;
    loadAfter(DEBOUNCE_MS);
  };
}
