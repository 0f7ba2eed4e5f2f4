// After the game. Loaded only then, so that the first roll does not wait for it.
import { find } from "../dom.js";
import { isDouble } from "../state.js";
import { nameOf } from "../words.js";
import { drawChart, moveCursor } from "./chart.js";
import { Replay } from "./replay.js";

/** @type {Record<string, (move: Move) => boolean>} */
const FIGURES = {
  throws: () => true,
  doubles: isDouble,
  ladders: (move) => move.jump === "ladder",
  snakes: (move) => move.jump === "snake",
};

/** @param {import("../state.js").Game} game */
export async function open(game) {
  const review = find("#review");
  for (const player of game.latest.players) {
    for (const label of review.querySelectorAll(`[data-name="${player.seat}"]`)) {
      label.textContent = nameOf(player);
    }
    const moves = game.moves.filter((move) => move.seat === player.seat);
    for (const [figure, counts] of Object.entries(FIGURES)) {
      const cell = find(`[data-figure="${figure}"]`).children[player.seat];
      cell.textContent = String(moves.filter(counts).length);
    }
  }
  drawChart(game);
  new Replay(game, (count) => moveCursor(count / game.moves.length));

  const styles = document.createElement("link");
  styles.rel = "stylesheet";
  styles.href = review.dataset.styles ?? "";
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(styles, { onload, onerror }));
  });
  review.hidden = false;
}
