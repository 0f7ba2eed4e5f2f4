// This is the script of the game that needs no server. It does what pages/game.js does on the
// site, with a `Referee` in place of the connection. It is bundled whole, and copied into the page.
import "../common/site.js";
import { all, find, onClick, plainText } from "../common/dom.js";
import { recall, remember } from "../common/preferences.js";
import { ngettext } from "../common/translate.js";
import { fill } from "../play/parts.js";
import { Play } from "../play/play.js";
import { Game } from "../play/state.js";
import { offerChoices } from "./choices.js";
import { keyOf, Referee } from "./referee.js";

/** @type {OfflineData} */
const data = JSON.parse(find("#offline").textContent ?? "");
let isPlaying = false;

/** @param {string} selector */
const template = (selector) => /** @type {HTMLTemplateElement} */ (find(`template${selector}`));

/** @param {boolean} showsGame Otherwise the page shows the choices. */
function show(showsGame) {
  document.body.classList.toggle("game", showsGame);
  find("#playing").hidden = !showsGame;
  find("#choosing").hidden = showsGame;
  find("#resume").hidden = !isPlaying;
  find(showsGame ? "#open-menu" : isPlaying ? "#resume" : "#new-game").focus({
    preventScroll: true,
  });
  scrollTo(0, 0);
}

/**
 * A page plays one game, so it reloads for the next. Where the browser gives it no storage, the
 * history entry carries that game across.
 * @param {SavedGame} saved
 */
function start(saved) {
  if (!isPlaying) return begin(saved);
  remember(data.storageKey, saved);
  history.replaceState(saved, "");
  location.reload();
}

/** @param {SavedGame} saved */
async function begin(saved) {
  isPlaying = true;
  const createKind = data.deck ? (await import("../kinds/questions/kind.js")).create : undefined;
  const referee = new Referee(data, saved, () => {
    remember(data.storageKey, saved);
    const before = game.latest;
    game.accept(referee.update);
    prepareEnding(game);
    play.updated(before, true);
  });
  remember(data.storageKey, saved);
  const game = new Game({
    update: referee.update,
    code: String(saved.startedAt),
    now: new Date().toISOString(),
    standInSeconds: Infinity,
    counting: Boolean(saved.counting),
    adding: saved.counting === "add",
    switchKey: `offline ${saved.series}`,
  });
  game.connection = "up";
  drawBoard(saved);
  prepareEnding(game);
  show(true);
  const play = new Play(game, {
    // The page expects its answer later, as from a server.
    send: (message) => void setTimeout(() => referee.receive(message)),
    showNotice() {},
    loadLazily: (loading) => loading(),
  });
  play.begin(createKind);
  find("#rematch-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const [first, ...others] = saved.players;
    const players = [...others, first];
    start({ ...saved, startedAt: Date.now(), players, moves: [], card: undefined });
  });
}

/** @param {SavedGame} saved */
function drawBoard(saved) {
  const rules = template(`[data-game="${keyOf(saved)}"]`);
  const board = template(`[data-board="${saved.board}"]`);
  for (const part of [...board.content.children, ...rules.content.children]) {
    find(`#${part.id}`).replaceChildren(...part.childNodes);
  }
  find("#log").dataset.goal = rules.dataset.goal?.trim();
  for (const spare of all("#dice > *").slice(Number(saved.dice))) spare.remove();
}

/**
 * Fills in the ending as the server would, and puts it where `loadFragment` looks.
 * @param {Game} game
 */
function prepareEnding(game) {
  const { winner } = game.latest;
  if (!winner) return;
  const ending = template("#ending-parts");
  const count = game.moves.filter(({ seat }) => seat === winner).length;
  const sentence = ngettext("Won in {count} move", "Won in {count} moves", count);
  ending.dataset.address = `/g/${game.setup.code}/ending/`;
  find("#won-in", ending.content).textContent = plainText(fill(sentence, { count }));
  const token = find('[href^="#token-"]', ending.content);
  token.setAttribute("href", `#token-${game.player(winner).token}`);
}

/** @type {(SavedGame | undefined)[]} */
const [latest] = [recall(data.storageKey), history.state]
  .filter((saved) => saved && keyOf(saved) in data.games)
  .sort((one, other) => other.startedAt - one.startedAt);

offerChoices(data, latest, start);
onClick("[data-chooses]", () => show(false));
onClick("#resume", () => show(true));
// Another tab has played on, and this one must not overwrite its moves.
addEventListener("storage", ({ key }) => key === data.storageKey && location.reload());
if (latest) begin(latest);
else show(false);
