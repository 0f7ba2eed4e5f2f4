"""What is stored. Positions and the turn are not: they are replayed from the moves."""

from datetime import datetime
from typing import Any, Final, Self

from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce, Greatest, Length
from django.db.models.lookups import LessThanOrEqual
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.common import codes
from game.common.last_use import USE_NOTED_EVERY, LastUsed
from game.common.names import NAME_LENGTH, fold
from game.core.board import SIDES, Board
from game.core.rules import CLASSIC, DICE_COUNTS, SEAT_COUNTS, Dice
from game.desk.models import owner_of
from game.desk.signals import owner_changed

SURPRISE: Final = "surprise"  # This choice of board makes a new one for every game.

_ANY_SEAT: Final = (1, SEAT_COUNTS[-1])


class Mode(models.TextChoices):
    FRIEND = "friend", _("With a friend")
    COMPUTER = "computer", _("Against the computer")
    LOCAL = "local", _("On one screen")
    SCREEN = "screen", _("Round a big screen")


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")


class Finish(models.TextChoices):
    BOUNCE = "bounce", _("Land exactly")
    REACH = "reach", _("Just get there")


class Counting(models.TextChoices):
    """How a child moves their own token. Where it is empty, the token moves by itself."""

    ON = "on", _("counting")  # They tap each square.
    ADD = "add", _("adding")  # They tap only the square on which it lands.


class Hold(models.TextChoices):
    """Why a supervised series takes no moves."""

    PAUSED = "paused", _("Paused")
    ENDED = "ended", _("Ended")  # Its players have moved on to other games, for good.
    GONE = "gone", _("Deleted")  # Nobody may see its games, which are about to be erased.


def kata_jumps() -> Any:
    return [list(pair) for pair in CLASSIC.board.pairs]


def last_move(field: str, **filters: int) -> Subquery:
    """One field of a game's latest move, for annotating games. It costs one index lookup."""
    moves = Move.objects.filter(game=OuterRef("pk"), **filters)
    return Subquery(moves.order_by("-number").values(field)[:1])


def move_count() -> Coalesce:
    return Coalesce(last_move("number"), 0)


class GameQuerySet(models.QuerySet["Game"]):
    def existing(self) -> Self:
        """Leave out the games of a class that has been deleted, and is not yet erased."""
        return self.exclude(series__in=Series.objects.filter(hold=Hold.GONE))

    def with_last_activity(self) -> Self:
        last_moved = Coalesce(last_move("created_at"), "changed_at")
        return self.annotate(last_activity=Greatest(last_moved, "changed_at"))

    def idle_since(self, moment: datetime) -> Self:
        return self.with_last_activity().filter(Q(last_activity__lt=moment))

    def listed_for(self, browser: str) -> Self:
        players = Player.objects.filter(holders__browser=browser, holders__is_listed=True)
        shown = Game.objects.filter(screen=browser, is_listed_on_screen=True).values("pk")
        listed = players.order_by().values("game").union(shown)
        return self.filter(pk__in=listed, series__is_supervised=False)


class Series(models.Model):
    """A game and all its rematches. They stay one series even if some of them are deleted."""

    code = models.CharField(primary_key=True, max_length=codes.LENGTH, default=codes.new_code)
    is_supervised = models.BooleanField(default=False)  # See `game.play.supervision`.
    hold = models.CharField(max_length=6, choices=Hold, blank=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.code


class Game(models.Model):
    code = models.CharField(_("code"), max_length=codes.LENGTH, unique=True, default=codes.new_code)
    mode = models.CharField(_("mode"), max_length=8, choices=Mode, default=Mode.FRIEND)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    winner = models.PositiveSmallIntegerField(_("winner"), null=True, blank=True)
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    series = models.ForeignKey(Series, models.PROTECT, "games", db_column="series")
    # The label of the player who asked for this game, if it is a rematch.
    asked_by = models.PositiveSmallIntegerField(null=True, blank=True)

    # These columns hold the game's own copy of its `Setup`, so no later edit can change the game.
    seats = models.PositiveSmallIntegerField(_("seats"), default=CLASSIC.seats)
    dice = models.PositiveSmallIntegerField(_("dice"), default=CLASSIC.dice)
    finish = models.CharField(_("finish"), max_length=6, choices=Finish, default=Finish.BOUNCE)
    side = models.PositiveSmallIntegerField(default=CLASSIC.board.side)
    jumps = models.JSONField(default=kata_jumps)
    # Where the board came from: a stock board's name, `SURPRISE`, or a drawn board's code.
    board_choice = models.CharField(_("board"), max_length=codes.LENGTH, default="classic")
    counting = models.CharField(max_length=3, choices=Counting, blank=True)
    kind = models.CharField(_("kind"), max_length=20, default="plain")
    options = models.JSONField(default=dict, blank=True)  # What was chosen for that kind.

    # What its kind drew at random when play began, such as the first hands in Tactics.
    deal = models.JSONField(default=dict, blank=True)

    # The browser of the television or tablet that is this game's big screen, if any.
    screen = models.CharField(max_length=64, blank=True, db_index=True)
    is_listed_on_screen = models.BooleanField(default=True, db_default=True)  # On its home page.
    # A keyed hash of the address that asked for the game, for the limit on new games.
    creator = models.CharField(max_length=32, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    # Every change except an ordinary move sets this. An open room reloads when it differs.
    changed_at = models.DateTimeField(default=timezone.now)
    # When play began, or a player last took a seat back. A turn is never timed from before this.
    resumed_at = models.DateTimeField(default=timezone.now)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        permissions = (
            ("issue_private_link", "Can make a new private link for a player"),
            ("rename_player", "Can rename a player"),
        )
        constraints = (
            models.CheckConstraint(name="game_mode_known", condition=Q(mode__in=Mode.values)),
            models.CheckConstraint(
                name="game_status_fits_winner_and_mode",
                condition=Q(
                    status=Status.WAITING, winner__isnull=True, mode__in=[Mode.FRIEND, Mode.SCREEN]
                )
                | Q(status=Status.PLAYING, winner__isnull=True)
                | Q(
                    status=Status.FINISHED,
                    winner__isnull=False,
                    winner__range=(1, models.F("seats")),
                ),
            ),
            models.CheckConstraint(
                name="game_rules_known",
                condition=Q(
                    seats__range=(SEAT_COUNTS[0], SEAT_COUNTS[-1]),
                    dice__in=DICE_COUNTS,
                    finish__in=Finish.values,
                    side__range=(SIDES[0], SIDES[-1]),
                ),
            ),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.code])


class SearchNameField(models.TextField):  # type: ignore[type-arg]
    """The player's name without case or accents. SQLite has no way to ignore those in a query."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, folded := fold(model_instance.name))
        return folded


class Player(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    search_name = SearchNameField(default="", editable=False)
    is_computer = models.BooleanField(default=False)
    # The 2 of "Player 2". A rematch rotates the seats, but the label stays with the person, so it
    # identifies them throughout a series.
    label = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=8)
    # This salts the seat's private link, so changing it withdraws the link.
    link_key = models.CharField(max_length=16, blank=True)
    has_stand_in = models.BooleanField(default=False)  # Robot throws until they are back.
    has_left = models.BooleanField(default=False)
    # They left after the game had ended, so Robot takes their place in its rematch.
    sits_out = models.BooleanField(default=False, db_default=False)
    seen_at = models.DateTimeField(null=True, blank=True)
    # This is carried from game to game, so that a series' score outlives its deleted games.
    earlier_wins = models.PositiveIntegerField(default=0)
    # What the game's kind carried over from the previous game, such as the questions met so far.
    earlier_progress = models.JSONField(null=True, blank=True)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ("seat",)
        constraints = (
            models.UniqueConstraint(name="player_one_per_seat", fields=["game", "seat"]),
            models.CheckConstraint(name="player_seat_exists", condition=Q(seat__range=_ANY_SEAT)),
            # SQLite does not enforce max_length.
            models.CheckConstraint(
                name="player_name_fits", condition=LessThanOrEqual(Length("name"), NAME_LENGTH)
            ),
        )

    def __str__(self) -> str:
        return display_name(self.label, self.name)


def display_name(label: int, name: str) -> str:
    return name or gettext("Player %(seat)s") % {"seat": label}


class Holder(models.Model):
    """A browser that may play a seat. Opening a private link adds another."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="holders", db_index=False)
    # This is a hash of the player's cookie, so reading the database gives nobody a seat.
    browser = models.CharField(max_length=64, db_index=True)
    is_listed = models.BooleanField(default=True)  # Whether that browser's home page lists it.

    class Meta:
        verbose_name = _("browser")
        verbose_name_plural = _("browsers")
        constraints = (
            models.UniqueConstraint(name="holder_once_per_seat", fields=["player", "browser"]),
        )

    def __str__(self) -> str:
        return str(self.pk)


class Move(models.Model):
    """One throw. Rows are appended and never edited."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    die1 = models.PositiveSmallIntegerField()
    die2 = models.PositiveSmallIntegerField(null=True, blank=True)
    square = models.PositiveSmallIntegerField()
    by_stand_in = models.BooleanField(default=False, db_default=False)
    # What the player decided before the throw. Each kind in `game.kinds` says what it holds.
    decision = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        ordering = ("number",)
        constraints = (
            # This settles every race: when two rolls are inserted at once, only one succeeds.
            models.UniqueConstraint(name="move_one_per_number", fields=["game", "number"]),
            models.CheckConstraint(name="move_number_from_one", condition=Q(number__gte=1)),
            models.CheckConstraint(name="move_seat_exists", condition=Q(seat__range=_ANY_SEAT)),
            models.CheckConstraint(
                name="move_dice_have_six_faces", condition=Q(die1__range=(1, 6), die2__range=(1, 6))
            ),
            models.CheckConstraint(
                name="move_ends_on_board", condition=Q(square__range=(1, SIDES[-1] ** 2))
            ),
        )

    def __str__(self) -> str:
        return f"{self.number}: {' + '.join(map(str, self.dice))} → {self.square}"

    @property
    def dice(self) -> Dice:
        return dice_of(self.die1, self.die2)


def dice_of(die1: int, die2: int | None) -> Dice:
    return (die1,) if die2 is None else (die1, die2)


class SeatRequest(models.Model):
    """A visitor says that they are this player, and waits for another player to agree."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="requests")
    browser = models.CharField(max_length=64)
    is_answered = models.BooleanField(default=False)  # With a No. A Yes deletes the row.
    is_withdrawn = models.BooleanField(default=False, db_default=False)  # By the visitor.
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.pk)


class LostSeat(models.Model):
    """A browser that lost its seat through somebody else's act. Its page says why."""

    class Reason(models.TextChoices):
        FREED = "freed"
        WITHDRAWN = "withdrawn"

    series = models.ForeignKey(Series, models.CASCADE, related_name="lost_seats", db_index=False)
    browser = models.CharField(max_length=64)
    reason = models.CharField(max_length=9, choices=Reason)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(name="lost_seat_once_per_series", fields=["series", "browser"]),
        )

    def __str__(self) -> str:
        return str(self.pk)


class DrawnBoardQuerySet(models.QuerySet["DrawnBoard"]):
    def named_in(self, text: str) -> Self:
        return self.filter(code=codes.read_code(text) or "")

    def drawn_by(self, browser: str) -> Self:
        return self.filter(browser=owner_of(browser)).order_by("-pk")

    def unused_since(self, moment: datetime, ignoring: GameQuerySet) -> Self:
        games = Game.objects.exclude(pk__in=ignoring.values("pk"))
        old = self.filter(used_at__lt=moment - USE_NOTED_EVERY)  # A later use may not be noted.
        return old.exclude(code__in=games.values("board_choice"))


class DrawnBoard(LastUsed):
    """A board that somebody drew. Its jumps never change: a changed copy is another board."""

    code = models.CharField(_("code"), max_length=codes.LENGTH, unique=True, default=codes.new_code)
    title = models.CharField(
        _("title"), max_length=NAME_LENGTH, blank=True, default="", db_default=""
    )
    search_title = models.TextField(default="", editable=False)  # Without case or accents.
    side = models.PositiveSmallIntegerField()
    jumps = models.JSONField()
    # Its owner, as `owner_of` gives it. It is empty once the author has dropped the board.
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    creator = models.CharField(max_length=32, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)

    objects = DrawnBoardQuerySet.as_manager()

    class Meta:
        verbose_name = _("drawn board")
        verbose_name_plural = _("drawn boards")

    def __str__(self) -> str:
        return self.code

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_title = fold(self.title)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("board", args=[self.code])

    @property
    def name(self) -> str:
        """Its title or, without one, the start of its code, which tells it from other boards."""
        return self.title or gettext("Board %(code)s") % {"code": self.code[: codes.GROUP]}

    @property
    def board(self) -> Board:
        return Board(self.side, self.jumps)


@receiver(owner_changed)
def _move_boards(old: str, new: str, **kwargs: Any) -> None:
    DrawnBoard.objects.filter(browser=old).update(browser=new)


class FaceCounts(models.Model):
    """A running total of how often each face has come up, in the moves up to `last_move`.

    A second row counts the dice that were thrown before a game's first move.
    """

    last_move = models.BigIntegerField(default=0)
    people = models.JSONField(default=dict)
    robots = models.JSONField(default=dict)

    def __str__(self) -> str:
        return str(self.last_move)
