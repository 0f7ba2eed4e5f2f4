// This module serves the table, which is a television or tablet that shows a game.
import "../play.js"; // This keeps what both modules use in one bundle.
import "../../common/screen.js";
