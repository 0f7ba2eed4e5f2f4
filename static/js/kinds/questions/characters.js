// Every browser that we support knows Unicode's categories, but esbuild refuses them in a literal.

/** @param {TemplateStringsArray} source */
const pattern = (source) => new RegExp(String.raw(source), "gu");

export const LETTER_WITH_ACCENTS = pattern`\P{M}\p{M}*`;
export const LETTER_OR_DIGIT = pattern`[\p{L}\p{N}]`;
export const UNSTORABLE = pattern`[\p{Cc}\p{Cs}\ufffe\uffff]`;
