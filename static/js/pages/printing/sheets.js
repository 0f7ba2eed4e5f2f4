// This is the script of the page to print. It fits each text to its box, scales the previews to the
// screen, and keeps a set's id off the paper.
import "../../common/site.js";
import { all, find, onClick } from "../../common/dom.js";

// These are sizes of type in millimetres. print.css gives each kind of box a largest size too.
const TYPE_SIZES = [4.8, 4.2, 3.7, 3.3, 3, 2.7, 2.4, 2.1, 1.8, 1.5];
const WHOLE_WORDS_FROM = 3.3; // In smaller type than this, a long word may be broken instead.

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

/**
 * Gives each box the largest type that fits, which only the browser knows, because it has the fonts.
 * All boxes change before any is measured, so that thousands need one layout for each size.
 */
function fitText() {
  let boxes = all("[data-fit]");
  for (const size of TYPE_SIZES) {
    for (const box of boxes) {
      box.style.setProperty("--fitted", `${size}mm`);
      box.style.overflowWrap = size < WHOLE_WORDS_FROM ? "anywhere" : "normal";
    }
    boxes = boxes.filter(overflows);
  }
}

/** @param {HTMLElement} sheets */
function scalePreviews(sheets) {
  const scale = Math.min(1, sheets.clientWidth / find(".sheet").offsetWidth);
  sheets.style.setProperty("--scale", String(scale));
}

for (const sheets of all("#sheets")) {
  scalePreviews(sheets);
  addEventListener("resize", () => scalePreviews(sheets));
}
fitText();
if (matchMedia("(min-width: 760px)").matches) find("#more").setAttribute("open", "");
// The answer key prints separately. The choice stays after `print()`, as a phone redraws the pages
// when the paper is changed.
onClick("#print, #print-key", ({ id }) => {
  find("#sheets").classList.toggle("only-key", id === "print-key");
  print();
});

// A browser may print the URL on every sheet, and anybody with the set's id can read its answers.
const address = location.href;
addEventListener("beforeprint", () => history.replaceState(null, "", location.pathname));
addEventListener("afterprint", () => history.replaceState(null, "", address));
