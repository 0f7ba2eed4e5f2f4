// These types describe what game/offline/ puts in the page, and what the page stores.

/** `throws.py` explains it. */
interface ThrowTable {
  paths: number[][];
  ends: number[][];
  jumps: Record<number, Move["jump"]>;
  goal: number;
  bonuses: string[];
}

/** `cards.py` explains it. */
interface DealtDeck {
  cards: [text: string, right: number[], options: number[][], more: object][];
  answers: string[];
  shared: object;
  robotAccuracy: number;
  missReturnsAfter: number;
}

interface OfflineData {
  /** By board, dice and finish. A choice under which a board cannot be won is missing. */
  games: Record<string, { rules: Omit<Rules, "seats">; table: ThrowTable }>;
  deck: DealtDeck | null;
  tokens: string[];
  robotSeconds: number;
  storageKey: string;
}

interface Entrant {
  name: string;
  label: number;
  robot: boolean;
  wins: number;
  /** Their answers in this series, oldest first. */
  answered: [question: number, correct: boolean][];
}

interface SavedGame {
  /** It also identifies the game. */
  startedAt: number;
  /** A rematch keeps the first game's `startedAt` here. */
  series: number;
  board: string;
  dice: string;
  finish: string;
  counting: string;
  /** In the order of play. */
  players: Entrant[];
  moves: Move[];
  /** The question on turn, so that a reload does not bring another. */
  card?: { index: number; options: string[] };
}
