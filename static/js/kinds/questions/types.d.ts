// These are the fields that a game with questions adds to the messages in common/types.d.ts.

type Drawing = import("../../questions/display.js").Drawing;

interface Shown {
  text: string;
  drawing?: Drawing;
  /** An empty tag stands for the page's language. */
  languages?: { question: string; answer: string };
}

interface Question extends Shown {
  options: string[];
  lettered?: true;
  /** Only a question that is typed has one. */
  keyboard?: "number" | "text";
  /** These two are for answers that are said aloud. Only the screen on turn is sent `right`. */
  needs_options?: true;
  right?: string[];
}

interface Asked extends Shown {
  /** It is null for a prompt, and for an answer that was said aloud. */
  given: string | null;
  right: string[];
  correct: boolean;
}

interface Rules {
  answering?: "type" | "say";
  voice?: "read" | "listen";
}

interface Move {
  asked?: Asked;
}

interface Update {
  question: Question | null;
}
