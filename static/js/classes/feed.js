// This module connects a page to its class's socket, and says when the connection is down.
import { find } from "../common/dom.js";
import { Connection, NO_SUCH_GAME } from "../common/net/socket.js";

/**
 * A person at a table, as the wall is told of them.
 * @typedef {object} Person
 * @property {number} label
 * @property {string} token
 * @property {number} square
 * @property {boolean} online
 * @property {boolean} robot
 * @property {number} wins
 */

/**
 * @typedef {object} TableState
 * @property {number} id
 * @property {string} game
 * @property {string} board
 * @property {number | null} turn
 * @property {string} since
 * @property {number | null} winner
 * @property {Person[]} players
 */

/** @typedef {{version: string, tables: TableState[]}} TeacherNews */
/** @typedef {{waiting: string, game: string | null}} PupilNews */

const { code = "", here = "" } = document.body.dataset;

/**
 * @template {TeacherNews | PupilNews} News
 * @param {(news: News) => void} updated
 */
export function followClass(updated) {
  const offline = find("#offline");
  const listener = {
    cursor: () => 0,
    /** @param {unknown} news */
    updated(news) {
      offline.hidden = true;
      updated(/** @type {News} */ (news));
    },
    reacted() {},
    refused() {},
    dropped() {
      offline.hidden = false;
    },
    /** @param {number} closeCode */
    closedForGood(closeCode) {
      // The class has gone, or this browser is no longer in it. Its page explains which.
      if (closeCode === NO_SUCH_GAME) location.replace(here);
      else offline.hidden = false;
    },
  };
  new Connection(code, listener, "c");
}
