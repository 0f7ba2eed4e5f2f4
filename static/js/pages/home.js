// This is the home page's script. It refreshes the lists of games, and shows dates in local time.
import "../common/site.js";
import { all } from "../common/dom.js";
import { refresh } from "../common/net/page.js";

const REFRESH_MS = 5000;

function showDates() {
  const language = document.documentElement.lang;
  for (const time of all("time")) {
    const date = new Date(time.getAttribute("datetime") ?? "");
    const isToday = date.toDateString() === new Date().toDateString();
    time.textContent = date.toLocaleString(
      language,
      isToday ? { timeStyle: "short" } : { dateStyle: "medium" },
    );
  }
}

function refreshLists() {
  if (!document.hidden && all(".games li").length) refresh("/?lists");
}

showDates();
setInterval(refreshLists, REFRESH_MS);
document.addEventListener("refreshed", showDates);
document.addEventListener("visibilitychange", refreshLists);
addEventListener("pageshow", ({ persisted }) => persisted && refresh("/?lists"));
