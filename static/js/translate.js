// Django's catalogue of sentences. Only the pages that write sentences load it.

/** @returns {{gettext(text: string): string, ngettext(one: string, more: string, n: number): string}} */
const catalog = () => Reflect.get(globalThis, "django");

/** @param {string} text */
export const gettext = (text) => catalog().gettext(text);

/**
 * @param {string} one
 * @param {string} more
 * @param {number} count
 */
export const ngettext = (one, more, count) => catalog().ngettext(one, more, count);
