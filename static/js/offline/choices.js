// This module runs the form on which a game is chosen.
import { all, find } from "../common/dom.js";
import { keyOf } from "./referee.js";

/** @type {HTMLFormElement} */
const form = find("#choices");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {number} label */
const isRobot = (label) => label > 1 && field(`robot${label}`).checked;

/** @returns {SavedGame} */
function read() {
  const [board, dice, finish, counting] = ["board", "dice", "finish", "counting"].map(
    (name) => new FormData(form).get(name)?.toString() ?? "",
  );
  const players = Array.from({ length: Number(field("seats").value) }, (_, index) => {
    const [label, robot] = [index + 1, isRobot(index + 1)];
    const name = robot ? "Robot" : field(`name${label}`).value.trim();
    return { name, label, robot, wins: 0, answered: [] };
  });
  const now = Date.now();
  return { startedAt: now, series: now, board, dice, finish, counting, players, moves: [] };
}

/** @param {SavedGame} saved */
function fillIn({ board, dice, finish, counting, players }) {
  const choices = { board, dice, finish, counting, seats: players.length };
  for (const [name, value] of Object.entries(choices)) field(name).value = String(value);
  for (const { name, label, robot } of players) {
    if (robot) field(`robot${label}`).checked = true;
    else field(`name${label}`).value = name;
  }
}

function showSeats() {
  for (const [index, row] of all(".entrant").entries()) {
    row.hidden = index >= Number(field("seats").value);
    field(`name${index + 1}`).disabled = isRobot(index + 1);
  }
  find("#unplayable").hidden = true;
}

/**
 * @param {OfflineData} data
 * @param {SavedGame | undefined} earlier The form begins with this game's choices.
 * @param {(chosen: SavedGame) => void} start
 */
export function offerChoices(data, earlier, start) {
  if (earlier) fillIn(earlier);
  // Questions settle the dice and the finish.
  for (const group of all("[data-kinds]", form)) group.hidden = Boolean(data.deck);
  showSeats();
  form.addEventListener("input", showSeats);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = read();
    if (keyOf(chosen) in data.games) start(chosen);
    else find("#unplayable").hidden = false;
  });
}
