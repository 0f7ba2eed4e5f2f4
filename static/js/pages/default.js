// This is the script of every page that needs none of its own.
import "../common/site.js";
