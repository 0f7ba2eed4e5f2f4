"""Why a browser no longer has its seat, so that it can be told whenever it comes back."""

from collections.abc import Iterable

from game.models import LostSeat
from game.play.records import Record


def remember(game: Record, browsers: Iterable[str], reason: LostSeat.Reason) -> None:
    LostSeat.objects.bulk_create(
        [LostSeat(series_id=game.series, browser=one, reason=reason) for one in set(browsers)],
        update_conflicts=True,
        unique_fields=["series", "browser"],
        update_fields=["reason"],
    )


def forget(game: Record, browser: str) -> None:
    LostSeat.objects.filter(series=game.series, browser=browser).delete()


def reason_for(game: Record, browser: str) -> str | None:
    rows = LostSeat.objects.filter(series=game.series, browser=browser)
    return rows.values_list("reason", flat=True).first()
