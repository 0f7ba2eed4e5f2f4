// A drawn board's page.
import "../site.js";
import "../panel/sharing.js";
