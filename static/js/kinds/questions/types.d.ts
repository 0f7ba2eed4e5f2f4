// These are the fields that a game with questions adds to the messages in common/types.d.ts.

interface Move {
  asked?: { text: string; given: string | null; right: string[]; correct: boolean };
}

interface Update {
  question: { text: string; options: string[]; lettered?: true } | null;
}
