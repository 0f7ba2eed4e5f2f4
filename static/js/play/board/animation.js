// This module animates one move: the dice, the hops, and any ladder or snake.
import { bounceStep, landing } from "../moves.js";
import { caption } from "../panel/panel.js";
import * as words from "../panel/words.js";
import * as dice from "./dice.js";
import { tween } from "./motion.js";
import * as sound from "./sound.js";
import * as tokens from "./tokens.js";

const BEAT_MS = 250;

/**
 * Animates a move. Errors are only logged, so that the caller can always show where the move ended.
 * @param {Game} game
 * @param {Move} move
 * @param {AbortSignal} skip
 * @param {{question: Phrase, beforeHop: (step: number) => Promise<void>}} [count] In counting mode,
 *   the question is shown in place of the dice's sum, and each hop waits for the child.
 */
export async function animateMove(game, move, skip, count) {
  try {
    await animateSteps(game, move, skip, count);
  } catch (error) {
    console.error(error);
  }
}

/** @type {typeof animateMove} */
async function animateSteps(game, move, skip, count) {
  caption(words.rolling(game.player(move.seat), move));
  await (game.kind.throwDice?.(move, skip) ?? dice.tumble(move.dice, skip));
  if (skip.aborted) return;
  caption(count?.question ?? words.rolled(move));
  tokens.pickUp(move.seat);
  await tween(BEAT_MS, skip);
  for (const [index, square] of move.steps.entries()) {
    await count?.beforeHop(index);
    await tokens.hop(move.seat, square, skip);
    if (skip.aborted) return;
    sound.step(index);
    if (index === bounceStep(move)) {
      caption(words.bouncing());
      await tween(BEAT_MS, skip);
    }
  }
  if (move.jump && !skip.aborted) {
    caption(words.jumping(move));
    const ride = await tokens.enterJump(move.seat, landing(move), skip);
    if (skip.aborted) return;
    (move.jump === "ladder" ? sound.climb : sound.slide)();
    await ride();
  }
  await tokens.settle(game.after(move.number).squares, skip);
  await game.kind.afterMove?.(move, skip);
}
