"""The game as a simple class that answers in sentences."""

from typing import Final, NamedTuple

from game.core.rules import GameOverError, State, advance


class Sentences(NamedTuple):
    moved: str
    won: str
    over: str


SENTENCES: Final = {
    "es": Sentences(
        moved="¡Jugador {seat} está en la casilla {square}!",
        won="¡Jugador {seat} Gana!",
        over="¡Fin del juego!",
    ),
    "en": Sentences(
        moved="Player {seat} is on square {square}",
        won="Player {seat} Wins!",
        over="Game over!",
    ),
}


class SnakesLadders:
    """A game for two players, with replies in Spanish (`"es"`) or English (`"en"`)."""

    def __init__(self, language: str = "es") -> None:
        if not isinstance(language, str) or language not in SENTENCES:
            raise ValueError(f"The language must be 'es' or 'en', not {language!r}")
        self._sentences = SENTENCES[language]
        self.state = State()

    def play(self, die1: int, die2: int) -> str:
        """Throw for whoever is on turn, and say how it went."""
        try:
            self.state, throw = advance(self.state, die1, die2)
        except GameOverError:
            return self._sentences.over
        sentence = self._sentences.won if self.state.winner else self._sentences.moved
        return sentence.format(seat=throw.seat, square=throw.square)
