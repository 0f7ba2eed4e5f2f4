from datetime import timedelta
from typing import Any, Final

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from game import services
from game.models import DrawnBoard, Game

# Few enough that players' rolls get their turn at the database between two deletions.
GAMES_PER_TRANSACTION: Final = 100
MAX_DAYS: Final = 36_500


class Command(BaseCommand):
    help = "Delete the games in which nothing has happened for some days, and unused boards as old."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, required=True, help="days since the last activity")
        parser.add_argument("--dry-run", action="store_true", help="count them, and delete nothing")

    def handle(self, *, days: int, dry_run: bool, **options: Any) -> None:
        if not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {MAX_DAYS}, not {days}.")
        moment = timezone.now() - timedelta(days=days)
        old = Game.objects.idle_since(moment)
        ids = list(old.values_list("pk", flat=True))
        if dry_run:
            boards = DrawnBoard.objects.unused_since(moment, ignoring=old).count()
            self._report("Would delete", len(ids), boards)
            return
        games = sum(
            # Quietly, because nobody is waiting at an idle game, and Redis may be away.
            services.delete_games(
                games=old.filter(pk__in=ids[first : first + GAMES_PER_TRANSACTION]), quietly=True
            )
            for first in range(0, len(ids), GAMES_PER_TRANSACTION)
        )
        boards, _ = DrawnBoard.objects.unused_since(moment, ignoring=Game.objects.none()).delete()
        self._report("Deleted", games, boards)

    def _report(self, verb: str, games: int, boards: int) -> None:
        self.stdout.write(f"{verb} {games} game(s).")
        if boards:
            self.stdout.write(f"{verb} {boards} drawn board(s).")
