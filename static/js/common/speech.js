// This module reads text aloud in the page's language. It uses only the device's own voices, because
// an online voice sends the text to the browser's maker.

// WebKit drops an utterance that is queued just after `cancel()`.
const AFTER_CANCEL_MS = 120;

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

/** Returns a voice for the page's language, with the accent of the browser's region if possible. */
function chooseVoice() {
  /** @param {string} tag */
  const isOurs = (tag) => readTag(tag).language === document.documentElement.lang;
  const voices = allVoices().filter(({ lang, localService }) => localService && isOurs(lang));
  for (const { region } of navigator.languages.filter(isOurs).map(readTag)) {
    // A region's code of three letters contains its code of two: MEX is MX, and ESP is ES.
    const spelling = new RegExp(`^${[...region].join(".?")}`);
    const nearest = region && voices.find(({ lang }) => spelling.test(readTag(lang).region));
    if (nearest) return nearest;
  }
  return voices.at(0);
}

/** Says whether there is a voice. Voices can load late, which fires `voiceschanged`. */
export const canSpeak = () => Boolean(chooseVoice());

export function stopSpeaking() {
  clearTimeout(timer);
  if (!window.speechSynthesis?.speaking && !window.speechSynthesis?.pending) return;
  speechSynthesis.cancel();
  quietAt = Date.now() + AFTER_CANCEL_MS;
}

/**
 * Interrupts whatever is being said. It stays silent if there is no voice for the language, because
 * another language's voice would teach the wrong words. iOS allows the first call only in a tap.
 * @param {string} text
 */
export function speak(text) {
  const voice = chooseVoice();
  if (!voice) return;
  stopSpeaking();
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: voice.lang });
  // Given only a language, the device uses its owner's favourite voice, which could be an online one.
  if (allVoices().some(({ localService }) => !localService)) utterance.voice = voice;
  const wait = quietAt - Date.now();
  if (wait > 0) timer = setTimeout(() => speechSynthesis.speak(utterance), wait);
  else speechSynthesis.speak(utterance);
}

// Some browsers start to load their voices only when they are first asked for them.
allVoices();
