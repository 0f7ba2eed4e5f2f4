// This is the script of a set's page. Its answers start folded and are opened here, except after
// Back or Forward: by then a game has begun, and the pupils may be watching the projector.
import "../../common/site.js";
import { all, find } from "../../common/dom.js";

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (arrival?.type !== "back_forward") {
  for (const details of all("[data-answers]")) details.setAttribute("open", "");
}
// A browser may keep the page as it was left, and bring it back without running this script.
addEventListener("pagehide", foldAnswers);
// The teams may be watching while their names are typed.
find("#play-teams").addEventListener("click", foldAnswers);

function foldAnswers() {
  for (const details of all("details")) details.removeAttribute("open");
}

/** Shows a name for each team, and sends no others. */
function showTeams() {
  const count = Number(find("#teams :checked").getAttribute("value"));
  for (const [place, name] of all(".teams input").entries()) {
    name.hidden = name.toggleAttribute("disabled", place >= count);
  }
}
find("#teams").addEventListener("change", showTeams);
addEventListener("pageshow", showTeams);
