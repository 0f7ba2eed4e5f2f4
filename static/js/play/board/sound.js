// This module synthesises the game's sounds. Pitches are in semitones above middle C.
import { rememberedSwitch } from "../../common/preferences.js";

const MAJOR_SCALE = [0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19];

/** @type {AudioContext | undefined} */
let audio;
export const muted = rememberedSwitch("mute");

// Browsers allow sound only once the player has touched the page.
for (const gesture of ["click", "keyup"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/**
 * @param {number} pitch
 * @param {{at?: number, length?: number, to?: number, wave?: OscillatorType, volume?: number}} shape
 */
function note(pitch, { at = 0, length = 0.12, to = pitch, wave = "triangle", volume = 0.16 } = {}) {
  if (muted.isOn || !audio) return;
  /** @param {number} semitones */
  const hertz = (semitones) => 261.63 * 2 ** (semitones / 12);
  const start = audio.currentTime + at;
  const tone = new OscillatorNode(audio, { type: wave });
  tone.frequency.setValueAtTime(hertz(pitch), start);
  tone.frequency.exponentialRampToValueAtTime(hertz(to), start + length);
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.005);
  fade.gain.exponentialRampToValueAtTime(volume / 30, start + length);
  tone.connect(fade).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}

/**
 * @param {number[]} pitches
 * @param {number} gap
 */
function tune(pitches, gap, length = gap * 2) {
  for (const [index, pitch] of pitches.entries()) note(pitch, { at: index * gap, length });
}

export function rattle() {
  for (const at of [0, 0.07, 0.16, 0.27, 0.4, 0.52]) {
    note(Math.random() * 14, { at, length: 0.035, to: -12, wave: "square", volume: 0.05 });
  }
}

/** @param {number} count */
export const step = (count) => note(MAJOR_SCALE[count]);
export const climb = () => tune([0, 4, 7, 12, 16, 19, 24], 0.12);
export const slide = () => note(24, { length: 0.9, to: -7, wave: "sine", volume: 0.25 });
export const hint = () => tune([7, 4], 0.12);
export const yourTurn = () => tune([12, 19], 0.11, 0.3);
export const fanfare = () => tune([7, 12, 16, 19, 16, 19, 24], 0.14, 0.45);
