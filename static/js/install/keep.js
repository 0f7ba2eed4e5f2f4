// This module stores the pages that the service worker shows when the site cannot be reached. They
// are one entry in the cache, so an upgrade or a change of language replaces all of them or none.

const KEY = "/offline.json";

let queue = Promise.resolve();

/**
 * Brings the pages up to date. If that fails the earlier ones stay, and the next page tries again.
 * @param {string | undefined} address It names this page's language.
 * @param {boolean} addsGame Once the game has been added, it stays.
 * @param {string} [board] The board that has just been played on. It is empty for a stock board.
 */
export function keepOfflinePages(address, addsGame, board) {
  queue = queue.then(() => update(address, addsGame, board)).catch(() => {});
  return queue;
}

/** @type {typeof keepOfflinePages} */
async function update(address, addsGame, board) {
  const cache = await caches.open("offline");
  const kept = await cache.match(KEY, { ignoreVary: true });
  const query = new URLSearchParams(kept && new URL(kept.url).search);
  if (addsGame) query.set("game", "");
  if (board !== undefined) {
    // A game that was begun offline needs its board for as long as it is saved.
    const inUse = JSON.parse(localStorage.getItem("offline game") ?? "{}").board;
    const boards = new Set([board, query.getAll("board").find((one) => one === inUse)]);
    query.delete("board");
    for (const one of boards) if (one) query.append("board", one);
  }
  const headers = { "If-None-Match": kept?.headers.get("ETag") ?? "" };
  const response = await fetch(`${address}?${query}`, { headers, cache: "no-store" });
  // Django adds this header, and a proxy that answers in its place does not.
  if (response.ok && response.headers.has("Content-Language")) await cache.put(KEY, response);
}
