from datetime import timedelta
from typing import Any, Final

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from game import services
from game.models import Game

# Few enough that players' rolls get their turn at the database between two deletions.
GAMES_PER_TRANSACTION: Final = 100
MAX_DAYS: Final = 36_500


class Command(BaseCommand):
    help = "Delete the games in which nothing has happened for some days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, required=True, help="days since the last activity")
        parser.add_argument("--dry-run", action="store_true", help="count them, and delete nothing")

    def handle(self, *, days: int, dry_run: bool, **options: Any) -> None:
        if not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {MAX_DAYS}, not {days}.")
        old = Game.objects.idle_since(timezone.now() - timedelta(days=days))
        ids = list(old.values_list("pk", flat=True))
        if dry_run:
            self.stdout.write(f"Would delete {len(ids)} game(s).")
            return
        deleted = sum(
            services.delete_games(
                games=old.filter(pk__in=ids[first : first + GAMES_PER_TRANSACTION])
            )
            for first in range(0, len(ids), GAMES_PER_TRANSACTION)
        )
        self.stdout.write(f"Deleted {deleted} game(s).")
