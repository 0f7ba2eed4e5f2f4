// The private link keeps its token after the #, where only the page can read it.
import { find } from "./dom.js";

/** @type {HTMLInputElement} */ (find("#token")).value = location.hash.slice(1);
// A redirect inherits the fragment, so the token survives a change of language.
/** @type {HTMLFormElement} */ (find("#language")).action += location.hash;
