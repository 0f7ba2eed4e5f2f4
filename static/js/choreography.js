// One move, acted out: the dice, the hops, and the ladder or snake.
import * as dice from "./dice.js";
import { tween } from "./motion.js";
import { caption } from "./panel.js";
import * as sound from "./sound.js";
import { bounceStep, landing } from "./state.js";
import * as tokens from "./tokens.js";
import * as words from "./words.js";

const BEAT_MS = 250;

/**
 * @param {import("./state.js").Game} game
 * @param {Move} move
 * @param {AbortSignal} skip
 */
export async function perform(game, move, skip) {
  caption(words.rolling(game.latest.players[move.seat - 1]));
  sound.rattle();
  await dice.tumble(move.dice, skip);
  if (skip.aborted) return;
  caption(words.rolled(move));
  tokens.pickUp(move.seat);
  await tween(BEAT_MS, skip);
  for (const [index, square] of move.steps.entries()) {
    await tokens.hop(move.seat, square, skip);
    if (skip.aborted) return;
    sound.hop(index);
    if (index === bounceStep(move)) {
      caption(words.bouncing());
      await tween(BEAT_MS, skip);
    }
  }
  if (move.jump && !skip.aborted) {
    caption(words.jumping(move));
    const ride = await tokens.mount(move.seat, landing(move), skip);
    if (skip.aborted) return;
    (move.jump === "ladder" ? sound.climb : sound.slide)();
    await ride();
  }
  await tokens.settle(game.after(move.number).squares, skip);
}
