// This module reads text aloud. It uses only the device's own voices, because an online voice sends
// the text to the browser's maker.

// WebKit drops an utterance that is queued just after `cancel()`.
const AFTER_CANCEL_MS = 120;
const VOICES_LOAD_MS = 1500;

/** @typedef {{text: string, language?: string}} Part Without a language, it is in the page's. */

const loadedAt = Date.now();
let quietAt = 0;
let timer = 0;

/**
 * Splits a tag such as `es-MX`, `es_US` or `spa-ESP-f000`, all of which devices really use.
 * @param {string} tag
 */
function readTag(tag) {
  const [language, region = ""] = tag.toUpperCase().split(/[-_]/);
  const isLanguage = /^[A-Z]{2,3}$/.test(language);
  return { language: isLanguage ? new Intl.Locale(language).language : "", region };
}

const allVoices = () => window.speechSynthesis?.getVoices() ?? [];

/**
 * Returns a voice for a language, with the accent that the tag names or else the browser's.
 * @param {string} [language]
 */
function chooseVoice(language) {
  const wanted = language || document.documentElement.lang;
  /** @param {string} tag */
  const isOurs = (tag) => readTag(tag).language === readTag(wanted).language;
  const voices = allVoices().filter(({ lang, localService }) => localService && isOurs(lang));
  for (const { region } of [wanted, ...navigator.languages].filter(isOurs).map(readTag)) {
    // A region's code of three letters contains its code of two: MEX is MX, and ESP is ES.
    const spelling = new RegExp(`^${[...region].join(".?")}`);
    const nearest = region && voices.find(({ lang }) => spelling.test(readTag(lang).region));
    if (nearest) return nearest;
  }
  return voices.at(0);
}

/**
 * Says whether there is a voice. Voices can load late, which fires `voiceschanged`.
 * @param {string} [language]
 */
export const canSpeak = (language) => Boolean(chooseVoice(language));

/** Says whether the device may still be loading its voices. */
export const mayGetVoices = () =>
  Boolean(window.speechSynthesis) && !allVoices().length && Date.now() - loadedAt < VOICES_LOAD_MS;

export function stopSpeaking() {
  clearTimeout(timer);
  if (!window.speechSynthesis?.speaking && !window.speechSynthesis?.pending) return;
  speechSynthesis.cancel();
  quietAt = Date.now() + AFTER_CANCEL_MS;
}

/** @param {string} text */
export const speak = (text) => speakParts([{ text }]);

/**
 * Interrupts whatever is being said. A part whose language has no voice is left out, because another
 * language's voice would teach the wrong words. iOS allows the first call only in a tap.
 * @param {Part[]} parts
 */
export function speakParts(parts) {
  if (mayGetVoices()) {
    clearTimeout(timer);
    timer = setTimeout(() => speakParts(parts), AFTER_CANCEL_MS);
    return;
  }
  const utterances = byVoice(parts).map(({ text, voice }) => {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: voice.lang });
    // Given only a language, the device uses its owner's favourite voice, which could be online.
    if (allVoices().some(({ localService }) => !localService)) utterance.voice = voice;
    return utterance;
  });
  if (!utterances.length) return;
  stopSpeaking();
  const say = () => {
    for (const utterance of utterances) speechSynthesis.speak(utterance);
  };
  const wait = quietAt - Date.now();
  if (wait > 0) timer = setTimeout(say, wait);
  else say();
}

/**
 * Joins the neighbours that one voice says. Punctuation alone is left out, or it would be named.
 * @param {Part[]} parts
 */
function byVoice(parts) {
  /** @type {{text: string, voice?: SpeechSynthesisVoice}[]} */
  const runs = [];
  for (const { text, language } of parts) {
    const [voice, last] = [chooseVoice(language), runs.at(-1)];
    if (last && last.voice?.name === voice?.name) last.text += text;
    else runs.push({ text, voice });
  }
  return runs.flatMap(({ text, voice }) => {
    const words = text.replace(/^[.\s]+(?!\d)/, "").trim();
    return voice && words ? [{ text: words, voice }] : [];
  });
}

// Some browsers start to load their voices only when they are first asked for them.
allVoices();
