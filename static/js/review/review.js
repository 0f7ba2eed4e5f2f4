// This module opens the review of a finished game. It is imported only then, to keep the first load
// small.
import "../play.js"; // This keeps what both modules use in one bundle.
import { find } from "../dom.js";
import { drawChart, moveCursor } from "./chart.js";
import { Replay } from "./replay.js";

/** @param {Game} game */
export async function open(game) {
  const review = find("#review");
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  styles.href = review.dataset.styles ?? "";
  const [response] = await Promise.all([
    fetch(`/g/${game.setup.code}/review/`),
    new Promise((onload, onerror) => {
      document.head.append(Object.assign(styles, { onload, onerror }));
    }),
  ]);
  if (!response.ok) throw new Error(`The review answered ${response.status}`);
  review.innerHTML = await response.text();
  drawChart(game);
  review.hidden = false;
  document.body.classList.add("reviewing");
  new Replay(game, (count, where) => moveCursor(count / game.moves.length, where));
}
