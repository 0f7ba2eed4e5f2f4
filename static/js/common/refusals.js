// A refused form comes back as a new page, whose reason could lie below the edge of a phone.
import { all } from "./dom.js";

// It waits a frame, by when a dialog has opened and the refused field has taken the focus.
requestAnimationFrame(() =>
  all(".error[role=alert]")
    .find((reason) => reason.textContent && reason.offsetHeight)
    ?.scrollIntoView({ block: "nearest" }),
);
