// This is the report's script. It fetches the figures again while their lesson goes on.
import "../../common/site.js";
import "../../classes/download.js";
import { followClass } from "../../classes/feed.js";
import { refresher } from "../../classes/refreshing.js";

const REFRESH_REST_MS = 4000;

const refreshSoon = refresher(document.body.dataset.here ?? "", REFRESH_REST_MS);

function refreshIfInView() {
  if (!document.hidden) refreshSoon();
}

if ("follows" in document.body.dataset) {
  followClass(refreshIfInView);
  document.addEventListener("visibilitychange", refreshIfInView);
}
