// This module gathers the parts of a game's page: the board, the panel and their helpers. The
// modules that are loaded later, such as a kind or the review, import them from here. They all
// share the same parts, which therefore arrive in one download.
import "../common/site.js";

export * from "./board/animation.js";
export * as dice from "./board/dice.js";
export * from "./board/motion.js";
export * as sound from "./board/sound.js";
export * from "./board/tokens.js";
export * from "./moves.js";
export * from "./panel/log.js";
export * from "./panel/panel.js";
export * from "./panel/words.js";
