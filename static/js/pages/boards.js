// The list of a browser's boards. Painting a picture costs the server time, so this fetches only
// those that are in view, one at a time.
import "../common/site.js";
import { all } from "../common/dom.js";

/** @type {Set<Element>} */
const inView = new Set();
let isFetching = false;

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) inView.add(target);
    else inView.delete(target);
  }
  if (!isFetching) fetchPictures();
});

async function fetchPictures() {
  isFetching = true;
  for (const frame of inView) {
    try {
      const response = await fetch(frame.getAttribute("data-picture") ?? "");
      if (response.ok) {
        frame.innerHTML = await response.text();
        observer.unobserve(frame);
      }
    } catch {
      // The frame stays empty until it is next scrolled into view.
    }
    inView.delete(frame);
  }
  isFetching = false;
}

for (const frame of all("[data-picture]")) observer.observe(frame);
