// This module translates sentences. A page that uses it must load `{% catalog %}`.

/** @returns {{catalog: Record<string, string | string[]>, pluralidx(count: number): number}} */
const django = () => Reflect.get(globalThis, "django");

/** @param {string} text */
export const gettext = (text) => [django().catalog[text] ?? text].flat()[0];

/**
 * @param {string} one
 * @param {string} more
 * @param {number} count
 */
export const ngettext = (one, more, count) =>
  (django().catalog[one] ?? [one, more])[django().pluralidx(count)];
