"""What is stored. The moves are the game: positions and the turn follow from them."""

from datetime import datetime
from typing import Final, Self

from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce, Greatest, Length
from django.db.models.lookups import LessThanOrEqual
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game import codes
from game.core.board import GOAL
from game.core.rules import SEATS

NAME_LENGTH: Final = 40


class Mode(models.TextChoices):
    FRIEND = "friend", _("With a friend")
    COMPUTER = "computer", _("Against the computer")
    LOCAL = "local", _("On one screen")


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")


def last_move(field: str, **filters: int) -> Subquery:
    """One field of a game's latest move, for annotating games. It costs one index lookup."""
    moves = Move.objects.filter(game=OuterRef("pk"), **filters)
    return Subquery(moves.order_by("-number").values(field)[:1])


def move_count() -> Coalesce:
    return Coalesce(last_move("number"), 0)


class GameQuerySet(models.QuerySet["Game"]):
    def with_last_activity(self) -> Self:
        last_moved = Coalesce(last_move("created_at"), "changed_at")
        return self.annotate(last_activity=Greatest(last_moved, "changed_at"))

    def idle_since(self, moment: datetime) -> Self:
        return self.with_last_activity().filter(Q(last_activity__lt=moment))

    def held_by(self, browser: str) -> Self:
        return self.filter(pk__in=Player.objects.filter(holders__browser=browser).values("game"))


class Game(models.Model):
    code = models.CharField(_("code"), max_length=codes.LENGTH, unique=True, default=codes.new_code)
    mode = models.CharField(_("mode"), max_length=8, choices=Mode, default=Mode.FRIEND)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    winner = models.PositiveSmallIntegerField(_("winner"), null=True, blank=True)
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    # A keyed hash of the address that asked for the game, for the limit on new games.
    creator = models.CharField(max_length=32, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    # All that players do sets this, but for an ordinary move. Open games reload when it differs.
    changed_at = models.DateTimeField(default=timezone.now)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = (
            models.CheckConstraint(name="game_mode_known", condition=Q(mode__in=Mode.values)),
            models.CheckConstraint(
                name="game_status_fits_winner_and_mode",
                condition=Q(status=Status.WAITING, winner__isnull=True, mode=Mode.FRIEND)
                | Q(status=Status.PLAYING, winner__isnull=True)
                | Q(status=Status.FINISHED, winner__isnull=False, winner__in=SEATS),
            ),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.code])


class Player(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    is_computer = models.BooleanField(default=False)
    # Carried from game to game, so the score of a series outlives its deleted games.
    earlier_wins = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ("seat",)
        constraints = (
            models.UniqueConstraint(name="player_one_per_seat", fields=["game", "seat"]),
            models.CheckConstraint(name="player_seat_exists", condition=Q(seat__in=SEATS)),
            # SQLite does not enforce max_length.
            models.CheckConstraint(
                name="player_name_fits", condition=LessThanOrEqual(Length("name"), NAME_LENGTH)
            ),
        )

    def __str__(self) -> str:
        return display_name(self.seat, self.name)


def display_name(seat: int, name: str) -> str:
    return name or gettext("Player %(seat)s") % {"seat": seat}


class Holder(models.Model):
    """A browser that may play a seat. A seat link adds another."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="holders", db_index=False)
    # A hash of the player's cookie: reading the database gives nobody a seat.
    browser = models.CharField(max_length=64, db_index=True)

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
    die2 = models.PositiveSmallIntegerField()
    square = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        ordering = ("number",)
        constraints = (
            # This is the lock: of two racing rolls, in any processes, one insert wins.
            models.UniqueConstraint(name="move_one_per_number", fields=["game", "number"]),
            models.CheckConstraint(name="move_number_from_one", condition=Q(number__gte=1)),
            models.CheckConstraint(name="move_seat_exists", condition=Q(seat__in=SEATS)),
            models.CheckConstraint(
                name="move_dice_have_six_faces", condition=Q(die1__range=(1, 6), die2__range=(1, 6))
            ),
            models.CheckConstraint(name="move_ends_on_board", condition=Q(square__range=(1, GOAL))),
        )

    def __str__(self) -> str:
        return f"{self.number}: {self.die1} + {self.die2} → {self.square}"
