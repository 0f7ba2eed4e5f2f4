// These functions work out what a move or a position from the server means for the page.

/** @param {Move} move */
export const landing = (move) => move.steps[move.steps.length - 1];

/**
 * Returns the index of the step at which a move bounces back off the goal, or -1.
 * @param {Move} move
 */
export const bounceStep = (move) => move.steps.findIndex((at, i) => at > move.steps[i + 1]);

/**
 * Returns each seat's chance as a whole percentage. They add up to 100, and none is 0 until the
 * game ends.
 * @param {Position} position
 */
export function percents({ chances, winner }) {
  const whole = chances.map((chance) => Math.max(winner ? 0 : 1, Math.round(chance * 100)));
  whole[whole.indexOf(Math.max(...whole))] += 100 - whole.reduce((sum, one) => sum + one);
  return whole;
}
