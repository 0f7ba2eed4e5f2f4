// These types describe the messages in docs/interface.md, and the values that modules share. Only
// the type checker reads this file. A kind adds its own fields to these interfaces in the
// `types.d.ts` of its folder.

interface Move {
  number: number;
  seat: number;
  dice: number[];
  steps: number[];
  jump: "ladder" | "snake" | null;
  square: number;
  chances: number[];
  again: boolean;
  /** Whether the dice earn another throw. A winning move can have this without `again`. */
  bonus: boolean;
  stand_in: boolean;
  at: string;
}

interface Player {
  seat: number;
  name: string;
  label: number;
  alike: boolean;
  token: string;
  online: boolean;
  seen: string | null;
  robot: boolean;
  stand_in: boolean;
  left: boolean;
  sits_out?: true;
}

interface Rules {
  seats: number;
  dice: number;
  finish: string;
  board: { side: number };
  /** The name of a folder in `kinds/`. The plain game has none. */
  kind?: string;
}

interface Update {
  type: "update";
  status: "waiting" | "playing" | "finished";
  you: number[];
  turn: number | null;
  since: string;
  /** It differs after any change to the game that is not a move. */
  changed: string;
  winner: number | null;
  last: number;
  score: number[];
  rematch: string | null;
  rematch_by: number | null;
  /** Only a class's game has this. */
  hold?: "paused" | "ended" | null;
  cancelled: boolean;
  request: number | null;
  players: Player[];
  follows: string | null;
  moves: Move[];
  /** The server sends this and `opening` once, and `Game` keeps them. */
  rules: Rules;
  opening: number[] | null;
}

type Reaction = { type: "reaction"; seat: number; reaction: string };
type ServerMessage = Update | Reaction | { type: "pong" } | { type: "error"; code: string };

/** What a player decides before a roll. It is sent with the roll. */
type Choice = Record<string, unknown>;

type ClientMessage =
  | { type: "ping" | "hidden" }
  | ({ type: "roll"; after: number } & Choice)
  | { type: "watching"; shown: number }
  | { type: "react"; reaction: string };

/** The server embeds this in a game's page. */
interface Setup {
  /** It includes the rules and every move so far. */
  update: Update;
  code: string;
  now: string;
  standInSeconds: number;
  counting: boolean;
  adding: boolean;
  /** The menu's counting switches are remembered under this key. */
  switchKey: string;
}

/** The state of the game after some move. */
interface Position {
  move: Move | undefined;
  squares: number[];
  turn: number | null;
  winner: number | null;
  chances: number[];
}

/**
 * A sentence in pieces, so that each name can be isolated as text with its own direction. A player's
 * name carries their label, so that it can be replaced wherever it was written. A page has
 * `shown`, such as a drawing, in place of the name.
 */
type Phrase = (string | { name: string; label?: number; shown?: Element })[];

/** The game page's script passes these functions to the modules that it imports lazily. */
interface GamePage {
  send(message: ClientMessage): void;
  showNotice(message: string): void;
  loadLazily<T>(loading: () => Promise<T>): Promise<T | undefined>;
}

/** On the site it passes these too, with which a big screen goes on to another game. */
interface ConnectedPage extends GamePage {
  gameIn(page: ParentNode): Game;
  loadKind(game: Game): Promise<CreateKind | undefined>;
  connectTo(code: string): void;
}

/** A kind of game changes the page through these hooks. The plain game has only `controls`. */
interface Kind {
  /** It takes the focus in place of Roll, so it must be focusable. */
  controls: HTMLElement;
  /** Called after every change, and once a second, so it should redraw only what has changed. */
  showControls?(canRoll: boolean): void;
  /** Called after each move, and with earlier positions in a replay or a recap of missed moves. */
  showPosition?(position: Position): void;
  /**
   * Runs before a new move is shown, even with animations off. If it waits for the player, it calls
   * `letOthersPlay`, so that Robot does not wait too.
   */
  beforeMove?(move: Move, skip: AbortSignal, letOthersPlay: () => void): Promise<void>;
  /** Replaces the tumble of the dice in every animation of a move. */
  throwDice?(move: Move, skip: AbortSignal): Promise<void>;
  /** Ends every animation of a move, once the token has arrived. */
  afterMove?(move: Move, skip: AbortSignal): Promise<void>;
  /** Rewrites a move's line in the log, or what a screen reader hears of that line. */
  describe?(move: Move, usual: Phrase, isSpoken: boolean): Phrase;
  /** Imports the kind's own review script. Its `analyse` runs once the review is in the page. */
  loadReview?(): Promise<{ analyse(game: Game, replay: Replay): void }>;
  /** Undoes the kind's changes to the page, before a big screen goes on to another game. */
  remove?(): void;
}

/** Each `kinds/<name>/kind.js` exports this as `create`. `roll` does nothing out of turn. */
type CreateKind = (game: Game, roll: (choice: Choice) => void) => Kind;

type Game = import("../play/state.js").Game;
type Replay = import("../play/review/replay.js").Replay;
