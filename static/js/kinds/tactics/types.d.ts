// These are the fields that Tactics adds to the messages in common/types.d.ts.

interface Move {
  drawn?: number;
  best?: number;
  cost?: number;
}

interface Player {
  hand?: number[];
}

interface Update {
  dealt?: number[][];
  destinations?: Destination[];
}

type Destination = { die: number; landing: number; jump: Move["jump"]; square: number };
