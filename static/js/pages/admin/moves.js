// Shows any move on the board. Without this script, each move's link reloads the page at that move.
import { find } from "../../common/dom.js";

/** @type {{squares: number[], transforms: string[], caption: string}[]} */
const frames = JSON.parse(find("#frames").textContent ?? "");
/** @type {HTMLInputElement} */
const slider = find("#move");

/** @param {number} number */
function show(number) {
  const frame = frames[number];
  if (!frame) return;
  slider.valueAsNumber = number;
  document.querySelectorAll("#board [data-token]").forEach((token, index) => {
    token.setAttribute("transform", frame.transforms[index]);
    token.setAttribute("data-square", String(frame.squares[index]));
  });
  find("#caption").textContent = frame.caption;
  document.querySelector("#moves [aria-current]")?.removeAttribute("aria-current");
  document.querySelector(`[data-move="${number}"]`)?.setAttribute("aria-current", "true");
}

/** This is not called during a drag, because Safari limits how often the address may change. */
function saveMoveInAddress() {
  const address = new URL(location.href);
  address.searchParams.set("move", slider.value);
  history.replaceState(null, "", address);
}

slider.addEventListener("input", () => show(slider.valueAsNumber));
slider.addEventListener("change", saveMoveInAddress);
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    show(slider.valueAsNumber + Number(button.getAttribute("data-step")));
    saveMoveInAddress();
  });
}
document.querySelectorAll("[data-move]").forEach((row, index) => {
  row.addEventListener("click", (event) => {
    event.preventDefault();
    show(index + 1);
    saveMoveInAddress();
    find("#viewer").scrollIntoView({ block: "nearest" });
  });
});
find(".scrubber").hidden = false;
