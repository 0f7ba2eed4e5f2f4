// This is the report's script. It fetches the figures again while the class is playing.
import "../../common/site.js";
import { followClass } from "../../classes/feed.js";
import { refresher } from "../../classes/refreshing.js";

const REFRESH_REST_MS = 4000;

const refreshSoon = refresher(document.body.dataset.here ?? "", REFRESH_REST_MS);

function refreshIfInView() {
  if (!document.hidden) refreshSoon();
}

followClass(refreshIfInView);
document.addEventListener("visibilitychange", refreshIfInView);
