// This script steps through the most missed questions. Each has two steps: asked, and answered.
import "../../common/site.js";
import { all, find, onClick } from "../../common/dom.js";

/** A presentation remote sends the page keys. @type {Record<string, number>} */
const KEYS = { arrowright: 1, pagedown: 1, arrowleft: -1, pageup: -1 };

const slides = all("section.slide");
const lastStep = 2 * slides.length - 1;
const next = find("#next");
let step = 0;

/** @param {number} wanted */
function goTo(wanted) {
  step = Math.max(0, Math.min(lastStep, wanted));
  const isAnswered = step % 2 === 1;
  for (const [index, slide] of slides.entries()) {
    slide.hidden = index !== Math.floor(step / 2);
    slide.classList.toggle("answered", isAnswered);
  }
  find("#previous").hidden = step < 2;
  next.hidden = step >= lastStep;
  next.textContent = (isAnswered ? next.dataset.next : next.dataset.reveal) ?? "";
}

goTo(0);
onClick("#next", () => goTo(step + 1));
onClick("#previous", () => goTo(step - 2 - (step % 2)));
addEventListener("keydown", ({ key }) => goTo(step + (KEYS[key.toLowerCase()] ?? 0)));
