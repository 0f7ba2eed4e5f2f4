"""The game as a simple class that answers in sentences."""

from typing import Any, Final, NamedTuple

from game.core.board import Board
from game.core.lengths import check_playable
from game.core.rules import CLASSIC, Finish, GameOverError, Rules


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


_NO_DIE: Final[Any] = object()  # It is not None, so that a die of None gets its own error.


class SnakesLadders:
    """A game with replies in Spanish (`"es"`) or English (`"en"`). By default it is the kata's."""

    def __init__(
        self,
        language: str = "es",
        *,
        players: int = 2,
        board: Board | None = None,
        dice: int = 2,
        finish: Finish = "bounce",
    ) -> None:
        if not isinstance(language, str) or language not in SENTENCES:
            raise ValueError(f"The language must be 'es' or 'en', not {language!r}")
        self._sentences = SENTENCES[language]
        self.rules = Rules(players, dice, finish, CLASSIC.board if board is None else board)
        if board is not None:
            check_playable(self.rules)
        self.state = self.rules.start

    def play(self, die1: int, die2: int = _NO_DIE) -> str:
        """Throw for whoever is on turn, and say how it went."""
        dice = (die1,) if die2 is _NO_DIE else (die1, die2)
        try:
            self.state, throw = self.rules.advance(self.state, dice)
        except GameOverError:
            return self._sentences.over
        sentence = self._sentences.won if self.state.winner else self._sentences.moved
        return sentence.format(seat=throw.seat, square=throw.square)
