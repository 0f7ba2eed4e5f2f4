"""The admin panel, for inspecting games. History is read-only, so no edit can corrupt one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from game import SnakesLadders, services
from game.codes import read_code
from game.core.board import KATA_BOARD
from game.core.rules import State, replay
from game.core.tokens import TOKENS
from game.invites import link_to
from game.models import Game, Move, Player, last_move, move_count

TIME_FORMAT: Final = "Y-m-d H:i e"

if TYPE_CHECKING:
    GameModelAdmin = admin.ModelAdmin[Game]
else:
    GameModelAdmin = admin.ModelAdmin


@admin.register(Game)
class GameAdmin(GameModelAdmin):
    list_display = (
        *("code", "players", "mode", "status", "positions"),
        *("winning_player", "move_count", "last_activity"),
    )
    list_filter = ("status", "mode", "created_at")
    search_fields = ("code",)  # Only turns the box on: see `get_search_results`.
    search_help_text = _("A code, a pasted link or a player's name.")
    ordering = ("-pk",)
    list_per_page = 50
    fields = ("mode", "status", "winning_player", "created", "last_activity")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        games = Game.objects.with_last_activity().prefetch_related("players")
        return games.annotate(
            move_count=move_count(),
            square1=Coalesce(last_move("square", seat=1), 0),
            square2=Coalesce(last_move("square", seat=2), 0),
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        term = search_term.strip()
        if not term:
            return queryset, False
        # SQLite ignores case in ASCII only, so "ángel" alone would not find "Ángel".
        named = Q()
        for spelling in {term, term.lower(), term.upper(), term.title()}:
            named |= Q(name__icontains=spelling)
        by_name = Q(pk__in=Player.objects.filter(named).values("game"))
        return queryset.filter(Q(code=read_code(term) or "") | by_name), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Games")})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        game: Game = context["original"]
        moves = list(game.moves.all())
        history = replay(move.dice for move in moves)
        players = {player.seat: player for player in game.players.all()}
        state = history[-1].state if history else State()
        context.update(
            title=_("A game of Snakes and Ladders"),
            state=state,
            board=KATA_BOARD,
            tokens=TOKENS,
            standings=[(player, state.square_of(seat)) for seat, player in players.items()],
            moves=[
                (move, players[move.seat], throw, sentence)
                for move, (_state, throw), sentence in zip(
                    moves, history, _sentences(moves), strict=True
                )
            ],
            rematch=Game.objects.filter(previous=game).first(),
            watch=link_to(request, game.get_absolute_url()),
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: Game) -> None:
        services.delete_games(games=Game.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        services.delete_games(games=queryset)

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        return format_html_join(" · ", "<bdi>{}</bdi>", ([one] for one in game.players.all()))

    @admin.display(description=_("positions"))
    def positions(self, game: Any) -> str:
        return f"{game.square1} · {game.square2}"

    @admin.display(description=_("winner"))
    def winning_player(self, game: Game) -> str:
        winner = next((one for one in game.players.all() if one.seat == game.winner), None)
        return format_html("<bdi>{}</bdi>", winner) if winner else self.get_empty_value_display()

    @admin.display(description=_("moves"), ordering="move_count")
    def move_count(self, game: Any) -> int:
        return int(game.move_count)

    @admin.display(description=_("last activity"), ordering="last_activity")
    def last_activity(self, game: Any) -> str:
        return date_format(game.last_activity, TIME_FORMAT)

    @admin.display(description=_("created"))
    def created(self, game: Game) -> str:
        return date_format(game.created_at, TIME_FORMAT)


def _sentences(moves: list[Move]) -> Iterator[str]:
    game = SnakesLadders()
    return (game.play(*move.dice) for move in moves)
