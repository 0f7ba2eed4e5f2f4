from datetime import timedelta
from typing import Any, Final

from axes.models import AccessAttempt, AccessLog
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Q
from django.utils import timezone

from game.classes.models import Classroom, Lesson, Level
from game.classes.services.deletion import delete_classes, finish_deletions
from game.kinds.questions.models import DeckUse
from game.models import DrawnBoard, Game
from game.play.services.deletion import delete_games
from game.play.services.faces import count_faces
from game.questions.models import QuestionSet
from game.questions.services import delete_sets, delete_unused_decks

MAX_DAYS: Final = 36_500


class Command(BaseCommand):
    help = (
        "Delete games and classes that have been idle for some days. Unused boards and sets that "
        "are as old go too, and so do records of admin logins."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, required=True, help="days since the last activity")
        parser.add_argument("--dry-run", action="store_true", help="count them, and delete nothing")

    def handle(self, *, days: int, dry_run: bool, **options: Any) -> None:
        if not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {MAX_DAYS}, not {days}.")
        moment = timezone.now() - timedelta(days=days)
        classes = Classroom.objects.idle_since(moment)
        # A class's report needs all its games, so they go only when the whole class does.
        old = Game.objects.idle_since(moment).filter(
            Q(series__is_supervised=False) | Q(series__table__classroom__in=classes.values("pk"))
        )
        # django-axes stores the address of each login, and of each failed one, in plain text.
        logins = [
            model.objects.filter(attempt_time__lt=moment) for model in (AccessLog, AccessAttempt)
        ]
        if dry_run:
            boards = DrawnBoard.objects.unused_since(moment, ignoring=old).count()
            uses = DeckUse.objects.filter(game__in=old.values("pk"))
            lessons = Lesson.objects.filter(classroom__in=classes.values("pk"))
            levels = Level.objects.filter(pupil__classroom__in=classes.values("pk"))
            sets = QuestionSet.objects.unused_since(
                moment, [uses, classes, lessons, levels]
            ).count()
            counts = old.count(), classes.count(), boards, sets, sum(one.count() for one in logins)
            self._report("Would delete", *counts)
            return
        count_faces()  # While their moves are still there to count.
        # Quietly, because nobody is waiting at an idle game, and Redis may be away.
        games = delete_games(games=old.filter(series__is_supervised=False), quietly=True)
        games += (
            old.count()
        )  # The rest go with their classes, so that a kill leaves no half of one.
        idle_classes = delete_classes(classes, quietly=True)
        finish_deletions()
        boards, _ = DrawnBoard.objects.unused_since(moment, ignoring=Game.objects.none()).delete()
        sets = delete_sets(QuestionSet.objects.unused_since(moment))
        delete_unused_decks()
        call_command("clearsessions")
        self._report(
            "Deleted", games, idle_classes, boards, sets, sum(one.delete()[0] for one in logins)
        )

    def _report(
        self, verb: str, games: int, classes: int, boards: int, sets: int, logins: int
    ) -> None:
        self.stdout.write(f"{verb} {games} game(s).")
        if classes:
            self.stdout.write(f"{verb} {classes} class(es).")
        if boards:
            self.stdout.write(f"{verb} {boards} drawn board(s).")
        if sets:
            self.stdout.write(f"{verb} {sets} question set(s).")
        if logins:
            self.stdout.write(f"{verb} {logins} record(s) of admin logins.")
