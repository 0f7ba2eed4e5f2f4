// These are the fields that a game with questions adds to the messages in common/types.d.ts.

type Drawing = import("../../questions/display.js").Drawing;

interface Move {
  asked?: {
    text: string;
    given: string | null;
    right: string[];
    correct: boolean;
    drawing?: Drawing;
  };
}

interface Update {
  question: { text: string; options: string[]; lettered?: true; drawing?: Drawing } | null;
}
