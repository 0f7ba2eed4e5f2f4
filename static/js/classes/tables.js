// This module draws the state of the tables on the wall, and makes them fit the screen.
import { all, find } from "../common/dom.js";

/** @typedef {import("./feed.js").TableState} TableState */

// A table's width divided by its height. Its board is a square, and its names take the rest.
const TABLE_SHAPE = 2.15;
const LEAST_HEIGHT = 92;
const GREATEST_HEIGHT = 420;
const SCROLLING_HEIGHT = 132;
const PHONE_WIDTH = 500;
// A board's picture has a frame, so its squares begin and end this far in.
const FRAME = 24 / 1048;
// Tokens that share a square stand in a ring of this radius, as a share of the board.
const HUDDLE = 0.055;

const page = document.body.dataset;
const clockOffset = Date.now() - Date.parse(page.now ?? "");

/** @param {string} moment By the server's clock. */
export const secondsSince = (moment) => (Date.now() - clockOffset - Date.parse(moment)) / 1000;

/**
 * @param {HTMLElement} tile
 * @param {TableState} table
 */
export function showTable(tile, table) {
  const waited = secondsSince(table.since);
  const isSlow = !page.paused && waited >= Number(page.stuckSeconds);
  const link = find(".mini", tile);
  link.setAttribute("href", `/g/${table.game}/`);
  tile.classList.toggle("won", Boolean(table.winner));
  for (const player of table.players) {
    const [piece, row] = all(`[data-label="${player.label}"]`, tile);
    const isOnTurn = player.label === table.turn;
    const marks = {
      "on-turn": isOnTurn,
      winner: player.label === table.winner,
      robot: player.robot,
      away: !player.online && !player.robot,
      stuck: isOnTurn && isSlow && !player.robot,
      "has-wins": player.wins > 0,
    };
    for (const [name, isOn] of Object.entries(marks)) row.classList.toggle(name, isOn);
    const wins = player.wins > 1 ? String(player.wins) : "";
    if (find(".wins", row).textContent !== wins) find(".wins", row).textContent = wins;
    for (const badge of [find(".badge use", piece), find(".badge use", row)]) {
      const token = `#token-${player.token}`;
      if (badge.getAttribute("href") !== token) badge.setAttribute("href", token);
    }
    const together = table.players.filter(({ square }) => square === player.square);
    place(
      piece,
      player.square,
      Number(tile.dataset.side),
      together.indexOf(player),
      together.length,
    );
  }
  tile.classList.toggle("waiting", Boolean(tile.querySelector(".stuck")));
}

/**
 * Puts a token on its square. Those that have not started wait in a row along the bottom edge.
 * @param {HTMLElement} piece
 * @param {number} square
 * @param {number} side
 * @param {number} index Its place among the tokens on that square.
 * @param {number} count How many of those there are.
 */
function place(piece, square, side, index, count) {
  let [x, y] = [0.06 + index * 0.1, 0.96];
  if (square) {
    const row = Math.floor((square - 1) / side);
    const along = (square - 1) % side;
    const column = row % 2 ? side - 1 - along : along;
    const angle = (2 * Math.PI * index) / count;
    const radius = count > 1 ? HUDDLE : 0;
    x = FRAME + ((column + 0.5) / side) * (1 - 2 * FRAME) - radius * Math.cos(angle);
    y = 1 - FRAME - ((row + 0.5) / side) * (1 - 2 * FRAME) - radius * Math.sin(angle);
  }
  piece.style.setProperty("--x", String(x));
  piece.style.setProperty("--y", String(y));
  piece.dataset.square = String(square);
  piece.hidden = false;
}

/**
 * Chooses the number of columns that makes the tables largest with all of them in view. If they
 * would be too small, or this is a phone, they keep a size for fingers and the page scrolls.
 */
export function fitTables() {
  const list = find("#tables");
  const count = list.children.length;
  if (!count || !list.clientWidth) return;
  const width = list.clientWidth;
  const top = list.getBoundingClientRect().top + scrollY;
  const height = innerHeight - top - find(".legend").offsetHeight;
  let best = { columns: 1, size: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const rowHeight = height / Math.ceil(count / columns);
    const size = Math.min(rowHeight, width / columns / TABLE_SHAPE, GREATEST_HEIGHT);
    if (size > best.size) best = { columns, size };
  }
  const fits = best.size >= LEAST_HEIGHT && width >= PHONE_WIDTH;
  if (!fits) {
    const columns = Math.max(1, Math.floor(width / (SCROLLING_HEIGHT * TABLE_SHAPE)));
    best = { columns, size: SCROLLING_HEIGHT };
  }
  list.classList.toggle("scrolls", !fits);
  list.style.setProperty("--columns", String(best.columns));
  list.style.setProperty("--size", `${Math.floor(best.size)}px`);
}
