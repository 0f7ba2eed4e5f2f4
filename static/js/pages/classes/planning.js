// This script runs beside that of a game's choices, on the pages that plan a round or homework.
import "../../classes/zone.js";
