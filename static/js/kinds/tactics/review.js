// This module runs the review of a game of Tactics, which the server has worked out and rendered.
import { all, element, find } from "../../common/dom.js";
import { caption, fill } from "../../play/parts.js";
import { showMarks } from "./marks.js";

/**
 * @param {Game} game
 * @param {import("../../play/review/replay.js").Replay} replay
 */
export function analyse(game, replay) {
  addCostsToLog(game);
  const mistakes = all(".mistake");
  replay.follow(() => {
    showMarks([]);
    for (const button of mistakes) button.setAttribute("aria-pressed", "false");
  });
  for (const button of mistakes) {
    button.addEventListener("click", () => {
      const { number, seat } = game.moves[Number(button.dataset.move) - 1];
      replay.seek(number - 1);
      caption([find(".mistake-head span", button).textContent?.trim() ?? ""]);
      showMarks(all("[data-mark]", button).map(markOf), game.player(seat).token);
      button.setAttribute("aria-pressed", "true");
      // A phone's board stays in view, unless the screen is too short to have room for that.
      find("#stage").scrollIntoView({ block: "nearest" });
    });
  }
}

/**
 * @param {HTMLElement} mark
 * @returns {import("./marks.js").Mark}
 */
function markOf({ dataset }) {
  return {
    die: Number(dataset.die),
    landing: Number(dataset.landing),
    jump: /** @type {Move["jump"]} */ (dataset.jump || null),
    square: Number(dataset.square),
    emphasis: dataset.mark,
  };
}

/**
 * Says under every move of the log what it cost, so that the replay teaches too.
 * @param {Game} game
 */
function addCostsToLog(game) {
  const {
    quickest = "",
    slower = "",
    nearMiss = "",
    nearMisses = "",
  } = find("#quickest-means").dataset;
  // A move's `cost` is rounded, so the review lists those whose cost is too small to show.
  const nearlyQuickest = nearMisses.split(" ").map(Number);
  const twoDecimals = new Intl.NumberFormat(document.documentElement.lang, {
    minimumFractionDigits: 2,
  });
  all("#log li").forEach((item, index) => {
    const { number, best = 0, cost } = game.moves[index];
    const free = nearlyQuickest.includes(number) ? nearMiss : quickest;
    const phrase = fill(cost ? slower : free, {
      die: best,
      turns: twoDecimals.format(cost || 0.01),
    });
    item.append(element("small", phrase, cost ? "cost slower" : "cost"));
  });
}
