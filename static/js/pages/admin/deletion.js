// Asks the server to delete in short steps, so that the page shows progress and no proxy times out.
// Each step answers with this page again. Without this script, one request deletes everything.
import { find } from "../../common/dom.js";

/** @type {HTMLFormElement} */
const form = find("#deletion");

form.addEventListener("formdata", ({ formData }) => formData.set("in_steps", "yes"));

// Going Back to this page must not start deleting again.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (form.dataset.stage === "running" && arrival?.type !== "back_forward") {
  find("#deletion button").hidden = true;
  form.submit();
}
