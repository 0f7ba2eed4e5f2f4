// This is the script of the teacher's wall. The socket moves the tokens and the marks. When anything
// else changes, such as a name, the server draws those parts of the page again.
import "../../common/site.js";
import "../../classes/options.js";
import "../../classes/zone.js";
import "../../common/big-screen.js";
import { fitArrivals } from "../../classes/arrivals.js";
import { followClass } from "../../classes/feed.js";
import { refresher } from "../../classes/refreshing.js";
import { fitTables, secondsSince, showTable } from "../../classes/tables.js";
import { all, find } from "../../common/dom.js";
import { retireMessages } from "../../common/net/page.js";

const REFRESH_REST_MS = 400;
const CLOCK_MS = 1000;

const page = document.body.dataset;
const refreshSoon = refresher(`${page.here}?parts=on`, REFRESH_REST_MS);
/** @type {Map<number, import("../../classes/feed.js").TableState>} */
const tables = new Map();

const drawnState = () => find("#state > i").dataset;
let versionShown = drawnState().version;

function showTables() {
  for (const tile of all("[data-table]")) {
    const table = tables.get(Number(tile.dataset.table));
    if (table) showTable(tile, table);
  }
}

function showPage() {
  const { stage, paused, version } = drawnState();
  Object.assign(page, { stage, paused });
  fitArrivals();
  fitTables();
  showTables();
  // A message such as "Nobody has joined yet" is about the class as it was.
  if (version !== versionShown) retireMessages();
  versionShown = version;
}

function checkNumber() {
  const { numberLapses } = drawnState();
  if (numberLapses && secondsSince(numberLapses) > 0) refreshSoon();
}

followClass((/** @type {import("../../classes/feed.js").TeacherNews} */ news) => {
  let isStale = news.version !== drawnState().version;
  for (const table of news.tables) {
    tables.set(table.id, table);
    // A rematch may be on a new surprise board.
    const [tile] = all(`[data-table="${table.id}"]`);
    if (tile && tile.dataset.board !== table.board) isStale = true;
  }
  if (isStale) refreshSoon();
  showTables();
});

showPage();
document.addEventListener("refreshed", showPage);
addEventListener("resize", showPage);
new ResizeObserver(() => requestAnimationFrame(fitTables)).observe(find(".notices"));
setInterval(showTables, CLOCK_MS); // No message says that a turn has become slow.
setInterval(checkNumber, CLOCK_MS);

// A dialog closes when its form is sent, so that the teacher sees the result.
document.addEventListener("submit", ({ target }) => {
  if (target instanceof Element) target.closest("dialog")?.close();
});
for (const dialog of all("dialog")) {
  // Otherwise the private link could be on show the next time that it opens.
  dialog.addEventListener("close", () => {
    for (const part of all("details", dialog)) part.removeAttribute("open");
  });
}
