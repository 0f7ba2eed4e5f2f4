/**
 * Looks up what a throw does, in the table that Python made from the rules.
 * @param {ThrowTable} table
 * @param {number} from
 * @param {number[]} dice
 */
export function lookUp({ paths, ends, jumps, goal, bonuses }, from, dice) {
  const total = dice.reduce((sum, die) => sum + die);
  const steps = paths[from].slice(0, total);
  const square = ends[from][total];
  const bonus = bonuses.includes(dice.join());
  const jump = jumps[steps[steps.length - 1]] ?? null;
  return { dice, steps, jump, square, bonus, again: bonus && square !== goal };
}
