// This module fetches a page's live parts again, without piling up requests.
import { refresh } from "../common/net/page.js";

/**
 * Returns a function that refreshes the page as soon as it may. Calls that come during a refresh,
 * or the rest that follows it, are served by one more. A refresh that fails is tried again.
 * @param {string} address
 * @param {number} restMs
 */
export function refresher(address, restMs) {
  let isWanted = false;
  let isBusy = false;
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    while (isWanted) {
      isWanted = false;
      if (!(await refresh(address))) isWanted = true;
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    isBusy = false;
  };
}
