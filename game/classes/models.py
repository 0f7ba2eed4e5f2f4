"""A class, its people and its tables. Its games, moves and answers are the game's own rows."""

from datetime import datetime, timedelta
from typing import Any, Final, Self

from django.db import models
from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.classes import animals
from game.common import codes
from game.common.names import NAME_LENGTH, fold
from game.core.rules import SEAT_COUNTS
from game.desk.models import owner_of
from game.kinds.questions.kind import Questions
from game.models import Game, Hold, Player, SearchNameField, Series
from game.play.setups import Setup
from game.questions.models import TITLE_LENGTH, Deck

MOST_PUPILS: Final = 120
TABLE_SIZES: Final = range(1, SEAT_COUNTS[-1] + 1)
USUAL_TABLE_SIZE: Final = 2
LESSON_LASTS: Final = timedelta(hours=2)
HOMEWORK_ROUND: Final = 0  # The `round` of a table of homework. A lesson's rounds count from 1.
LESSON_TITLE_LENGTH: Final = 200


class Stage(models.TextChoices):
    GATHERING = "gathering", _("Waiting for pupils")
    PLAYING = "playing", _("Playing")
    ENDED = "ended", _("Lesson over")


class WithSetup(models.Model):
    """Holds the `Setup` of some tables, and keeps its deck. Each round makes a surprise anew."""

    stored_setup = models.JSONField()
    deck = models.ForeignKey(Deck, models.PROTECT, "+", null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def setup(self) -> Setup:
        return Setup.from_columns(self.stored_setup)

    @setup.setter
    def setup(self, setup: Setup) -> None:
        """Set it in the transaction that saves the row."""
        kind = setup.kind
        self.stored_setup = setup.columns()
        self.deck = kind.store_deck() if isinstance(kind, Questions) else None


class ClassroomQuerySet(models.QuerySet["Classroom"]):
    def idle_since(self, moment: datetime) -> Self:
        """The classes in which nothing has happened since `moment`, at any table."""
        active = Game.objects.with_last_activity().filter(
            models.Q(last_activity__gte=moment), series=OuterRef("series")
        )
        busy = Table.objects.filter(models.Exists(active), classroom=OuterRef("pk"))
        return self.filter(~models.Exists(busy), changed_at__lt=moment)


class LivingClassrooms(models.Manager["Classroom"]):
    def get_queryset(self) -> ClassroomQuerySet:
        return ClassroomQuerySet(self.model, using=self._db).filter(is_deleted=False)


class Classroom(WithSetup):
    """A class, whose setup is that of its next round. `class` is a keyword, hence the name."""

    code = models.CharField(_("code"), max_length=codes.LENGTH, unique=True, default=codes.new_code)
    title = models.CharField(_("title"), max_length=NAME_LENGTH, blank=True)
    # The title without case or accents, which the two databases cannot both ignore.
    search_title = models.TextField(editable=False)
    size = models.PositiveSmallIntegerField(_("pupils at a table"), default=USUAL_TABLE_SIZE)

    # The set that its deck came from, if that is known. It may since have been edited or removed.
    set_key = models.CharField(max_length=32, blank=True)  # A code, or a ready set's longer name.
    set_title = models.CharField(max_length=TITLE_LENGTH, blank=True)

    stage = models.CharField(_("status"), max_length=9, choices=Stage, default=Stage.GATHERING)
    round = models.PositiveIntegerField(_("rounds"), default=0)  # How often tables were dealt.
    is_paused = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)  # Whether the door is shut to new pupils.
    # Eight digits that stand for the code until `number_lapses_at`. See `services.door`.
    number = models.PositiveIntegerField(null=True, unique=True, editable=False)
    number_lapses_at = models.DateTimeField(null=True, editable=False)

    # This salts the teacher's private link, so changing it withdraws the link.
    link_key = models.CharField(max_length=16, default=codes.new_link_key)
    creator = models.CharField(max_length=32, blank=True)  # A keyed hash of its maker's address.
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    # Every write to the class sets this. An open wall reloads when it differs.
    changed_at = models.DateTimeField(default=timezone.now)

    is_deleted = models.BooleanField(default=False)  # Its rows are still being erased.

    objects = LivingClassrooms.from_queryset(ClassroomQuerySet)()
    with_deleted = ClassroomQuerySet.as_manager()

    class Meta:
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.title or gettext("Class %(code)s") % {"code": self.code[: codes.GROUP]}

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_title = fold(self.title)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.code])

    @property
    def hold(self) -> str:
        """The `hold` of the series at its current tables."""
        return Hold.PAUSED if self.is_paused else ""

    @property
    def shows_list(self) -> bool:
        """Whether its number works, and whoever comes to its page may read the pupils' names."""
        lapses_at = self.number_lapses_at
        return not self.is_closed and lapses_at is not None and lapses_at > timezone.now()

    @property
    def seems_in_lesson(self) -> bool:
        """Teachers forget to end a lesson, so one that has long been quiet may well be over."""
        return self.stage != Stage.ENDED and timezone.now() - self.changed_at < LESSON_LASTS

    def current_tables(self) -> "TableQuerySet":
        tables = Table.objects.filter(classroom=self, round=self.round)
        return tables if self.stage == Stage.PLAYING else tables.none()

    def games(self) -> models.QuerySet[Game]:
        return Game.objects.filter(series__table__classroom=self)

    def card_holder(self, browser: str) -> "Pupil | None":
        """Return the pupil whose card this browser opened last."""
        return self.pupils.filter(card_holders__browser=browser).first()

    def is_taught_by(self, browser: str | None) -> bool:
        return self.teachers.filter(browser=owner_of(browser)).exists()

    @property
    def browser(self) -> str:
        """The owner who has had it longest, which is normally whoever made it."""
        return self.teachers.order_by("pk").values_list("browser", flat=True).first() or ""


class Teacher(models.Model):
    """An owner, as `owner_of` gives it, who can run a class. The class's link adds another."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, "teachers", db_index=False)
    browser = models.CharField(max_length=64, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(name="teacher_once_per_class", fields=["classroom", "browser"]),
        )

    def __str__(self) -> str:
        return str(self.pk)


class Pupil(models.Model):
    """A line of the class list."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, "pupils")
    name = models.CharField(max_length=NAME_LENGTH)
    search_name = SearchNameField(default="", editable=False)
    animal_number = models.PositiveSmallIntegerField(default=0)
    # This salts the link on their card, so changing it voids the card.
    link_key = models.CharField(max_length=16, default=codes.new_link_key)
    # True for a name that a child has just typed. Until it is kept, they may take it back.
    is_provisional = models.BooleanField(default=False)

    # The rest is about this lesson only.
    # The device that they play on, perhaps with others. It is empty once they are signed out.
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    signed_in_at = models.DateTimeField(null=True)
    came_by_card = models.BooleanField(default=False)
    is_renamed = models.BooleanField(default=False)  # By the teacher, since they signed in.
    gone_until = models.DateTimeField(null=True)  # The teacher says that they left for the day.

    has_stand_in = False  # See `devices.pupils_to_deal`.

    class Meta:
        default_permissions = ()
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    @property
    def device(self) -> str:
        """Enough of `browser` for the wall to tell which pupils share one."""
        return self.browser[:8]

    @property
    def is_gone(self) -> bool:
        return self.gone_until is not None and self.gone_until > timezone.now()

    @property
    def animal(self) -> animals.Animal:
        return animals.animal(self.animal_number)


class CardHolder(models.Model):
    """A browser that has opened a pupil's card, and may do their homework. It is in no lesson."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, "card_holders")
    browser = models.CharField(max_length=64, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class Dismissal(models.Model):
    """Why a device is no longer in the lesson, so that its page can say so. It names nobody."""

    class Reason(models.TextChoices):
        REMOVED = "removed", _("Your teacher has taken your name off the class list.")
        REFUSED = "refused", _("Your teacher said no to this device. Ask them what to do.")
        MOVED = "moved", _("Your place has moved to another device.")
        GONE = "gone", _("Your teacher has marked you as gone for the day.")
        VOIDED = "voided", _("Your card no longer works. Ask your teacher for the new one.")

    classroom = models.ForeignKey(Classroom, models.CASCADE, "dismissals")
    browser = models.CharField(max_length=64)
    reason = models.CharField(max_length=7, choices=Reason)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.reason


class WrongNumber(models.Model):
    """Somebody typed eight digits that were no lesson's number. It is kept for a minute or two."""

    creator = models.CharField(max_length=32, blank=True)  # A keyed hash of their address.
    browser = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class Level(models.Model):
    """The set that one pupil is asked from, in place of the class's."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="level")
    set_key = models.CharField(max_length=codes.LENGTH, blank=True)  # A teacher's set's code.
    deck = models.ForeignKey(Deck, models.PROTECT, "+")  # For a ready set, or one that has gone.
    title = models.CharField(max_length=TITLE_LENGTH)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.title


class LessonQuerySet(models.QuerySet["Lesson"]):
    def running(self) -> Self:
        """A class has one exactly while its stage is `PLAYING`."""
        return self.filter(goal=None, ended_at=None)

    def open_homework(self) -> Self:
        return self.filter(goal__isnull=False, ended_at=None)


class Lesson(WithSetup):
    """The rounds of one sitting, with the setup of the latest. With a `goal` it is homework."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, "lessons")
    title = models.CharField(max_length=LESSON_TITLE_LENGTH, blank=True)  # Of its sets or games.
    date = models.DateField()  # Where the teacher is.
    goal = models.PositiveIntegerField(null=True, blank=True)  # In right answers.
    due = models.DateField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = LessonQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.title or (gettext("Homework") if self.is_homework else gettext("Lesson"))

    @property
    def is_homework(self) -> bool:
        return self.goal is not None

    def is_done_with(self, correct: int) -> bool:
        return self.goal is not None and correct >= self.goal

    def games(self) -> models.QuerySet[Game]:
        return Game.objects.filter(series__table__lesson=self)


class TableQuerySet(models.QuerySet["Table"]):
    def with_games(self) -> Self:
        """Add `game`, the code of each table's latest game, and leave out any that has none."""
        latest = Game.objects.filter(series=OuterRef("series")).order_by("-pk").values("code")[:1]
        return self.annotate(game=Subquery(latest)).filter(models.Q(game__isnull=False))


class Table(models.Model):
    """The pupils who play one series of games together, in one round."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, "tables", db_index=False)
    round = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    series = models.OneToOneField(Series, models.CASCADE, db_column="series")
    lesson = models.ForeignKey(Lesson, models.CASCADE, "tables")
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    game: str  # See `TableQuerySet.with_games`.

    objects = TableQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ("round", "number")
        constraints = (
            models.UniqueConstraint(
                name="table_one_per_number", fields=["classroom", "round", "number"]
            ),
        )

    def __str__(self) -> str:
        return self.series_id


def players_in(places: models.QuerySet["Place"]) -> models.QuerySet[Player]:
    """Return the players who sit in these places, in every game of their tables."""
    theirs = places.filter(table__series=OuterRef("game__series"), label=OuterRef("label"))
    at_their_tables = Player.objects.filter(game__series__in=places.values("table__series"))
    return Player.objects.filter(pk__in=at_their_tables.filter(models.Exists(theirs)).values("pk"))


class Place(models.Model):
    """A pupil at a table. Seats rotate from game to game, so it names their `Player.label`."""

    table = models.ForeignKey(Table, models.CASCADE, "places", db_index=False)
    label = models.PositiveSmallIntegerField()
    pupil = models.ForeignKey(Pupil, models.CASCADE, "places")
    # A merge left the pupil with two places in one round. This one only counts in the report.
    is_vacated = models.BooleanField(default=False)
    is_counted = models.BooleanField(default=False)  # Whether its results are stored.

    class Meta:
        default_permissions = ()
        indexes = (
            models.Index(
                name="place_not_counted", fields=["table"], condition=models.Q(is_counted=False)
            ),
        )
        constraints = (
            models.UniqueConstraint(name="place_one_per_label", fields=["table", "label"]),
        )

    def __str__(self) -> str:
        return str(self.label)


class Result(models.Model):
    """What was done in one place with one deck. It can always be counted again from the moves."""

    place = models.ForeignKey(Place, models.CASCADE, "results")
    deck = models.CharField(max_length=64, blank=True)  # Its digest. The games keep the deck.
    throws = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    asked = models.PositiveIntegerField()
    correct = models.PositiveIntegerField()
    last_move = models.BigIntegerField()  # The id of the latest answer.
    # The answers are in parallel lists, which load several times faster than a list for each.
    right = models.JSONField()  # The moves' ids, and the questions' indexes.
    wrong = models.JSONField()  # The same two, and what was given.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class PlaceRequest(models.Model):
    """A device asks the teacher to put a pupil back in their place, because theirs has died."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, "requests", db_index=False)
    browser = models.CharField(max_length=64)
    # The pupil whose name was typed, if any. The teacher may choose another.
    pupil = models.ForeignKey(Pupil, models.SET_NULL, "+", null=True, blank=True)

    class Meta:
        default_permissions = ()
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(name="request_once_per_class", fields=["classroom", "browser"]),
        )

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def number(self) -> int:
        """Two digits that the device and the wall both show, so that she knows who is asking."""
        return int(10 + self.pk * 37 % 90)
