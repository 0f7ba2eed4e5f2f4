const RANGE = 2 ** 32;

/**
 * Returns a whole number from 0 to `count` - 1. The few values that would favour the low numbers
 * are drawn again.
 * @param {number} count
 */
export function below(count) {
  for (;;) {
    const [value] = crypto.getRandomValues(new Uint32Array(1));
    if (value < RANGE - (RANGE % count)) return value % count;
  }
}

export const throwDie = () => below(6) + 1;

/**
 * @template T
 * @param {T[]} items
 */
export const oneOf = (items) => items[below(items.length)];

/**
 * @template T
 * @param {T[]} items
 */
export function shuffled(items) {
  const left = [...items];
  return items.map(() => left.splice(below(left.length), 1)[0]);
}
