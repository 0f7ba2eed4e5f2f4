// This module fills the sheet's two lists of languages. The browser knows their names.

const TAGS = `ar bn ca cs cy da de el en en-AU en-GB en-IN en-US es es-ES es-MX es-US eu fa fi fr
  fr-CA ga gl gu he hi hu id it ja kn ko la ml mr ms nb nl pa pl pt pt-BR pt-PT ro ru sk sv sw ta te
  th tr uk ur vi zh`.split(/\s+/);

/**
 * @param {HTMLSelectElement} list Its first option, which names no language, stays.
 * @param {string} chosen It may be a tag that a program gave, and that we do not list.
 */
export function showLanguages(list, chosen) {
  const { lang } = document.documentElement;
  const names = new Intl.DisplayNames(lang, { type: "language", languageDisplay: "standard" });
  const options = [...new Set([...TAGS, chosen])]
    .filter(Boolean)
    .map((tag) => new Option(names.of(tag), tag))
    .sort((a, b) => a.text.localeCompare(b.text, lang));
  list.replaceChildren(list.options[0], ...options);
  list.value = chosen;
}
