// This is the script of a pupil's device until it has a game. It waits on a socket, and polls nothing.
import "../../common/site.js";
import { followClass } from "../../classes/feed.js";
import { reload } from "../../common/net/page.js";

followClass((/** @type {import("../../classes/feed.js").PupilNews} */ { game, waiting }) => {
  if (game) location.replace(`/g/${game}/`);
  else if (waiting !== document.body.dataset.version) reload();
});
