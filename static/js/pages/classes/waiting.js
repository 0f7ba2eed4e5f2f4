// This is the script of a pupil's device until it has a game. It waits on a socket, and polls nothing.
import "../../common/site.js";
import { followClass } from "../../classes/feed.js";
import { find } from "../../common/dom.js";
import { reload } from "../../common/net/page.js";

const namesShown = JSON.stringify(JSON.parse(find("#own-names").textContent ?? ""));

followClass((/** @type {import("../../classes/feed.js").PupilNews} */ { game, names }) => {
  if (game) location.replace(`/g/${game}/`);
  else if (JSON.stringify(names) !== namesShown) reload();
});
