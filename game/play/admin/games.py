"""The `ModelAdmin` for games: the list's columns, and the routes to the other modules' pages."""

from typing import Any, Final

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import OuterRef, Prefetch, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from game.common.admin.deletion import DeletingAdmin, Wording
from game.common.admin.times import time_tag
from game.common.codes import spaced
from game.common.invites import link_to
from game.models import Game, Move, Player, move_count
from game.play import records
from game.play.admin import export, game_page, links, renaming, search
from game.play.admin.filters import BoardFilter, KindFilter, OnlineFilter, StatusFilter
from game.play.admin.labels import STATUS_NAMES, kind_name, shown_status
from game.play.live import threadsafe
from game.play.services.deletion import delete_games

# Deleting more games than this sends no broadcasts. Their open rooms notice at the next check.
MOST_DELETIONS_ANNOUNCED: Final = 10


class GameChangeList(ChangeList):
    """Marks which of the listed players are online."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        online = threadsafe.seats_online()
        for game in self.result_list:
            for player in game.players.all():
                player.is_online = (game.code, player.seat) in online


class GameAdmin(DeletingAdmin):
    list_display = (
        *("code", "players", "kind_of_game", "status_pill", "positions"),
        *("winning_player", "move_count", "last_activity"),
    )
    list_filter = (
        *(StatusFilter, OnlineFilter, "created_at", KindFilter, "mode"),
        *("seats", BoardFilter, "dice", "finish"),
    )
    search_fields = ("code",)  # This shows the search box. `get_search_results` does the work.
    search_help_text = _("Players' names, a pasted link, or a code or its first four characters.")
    list_per_page = 50
    deletion_wording = Wording(
        ngettext_lazy("Delete %(count)d game?", "Delete %(count)d games?", "count"),
        ngettext_lazy("Deleted %(count)d game.", "Deleted %(count)d games.", "count"),
        _("A game's players and moves go with it."),
    )
    fields = ("code",)  # Django wants a form, but our template does not show it.

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("export/", view(self.export_view), name="game_game_export"),
            path("export/moves/", view(self.export_moves_view), name="game_game_export_moves"),
            path("<pk>/moves/", view(self.moves_view), name="game_game_moves"),
            path("<pk>/seats/<int:number>/link/", view(self.link_view), name="game_game_link"),
            path("<pk>/seats/<int:number>/name/", view(self.name_view), name="game_game_name"),
            *super().get_urls(),
        ]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return GameChangeList

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        own_moves = Move.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"))
        square = Subquery(own_moves.order_by("-number").values("square")[:1])
        players = Prefetch("players", Player.objects.annotate(square=Coalesce(square, 0)))
        games = (
            Game.objects.existing()
            .with_last_activity()
            .annotate(move_count=move_count(), shown_status=shown_status())
        )
        return games.defer("jumps").prefetch_related(players)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        term = search_term.strip()
        return queryset.filter(search.matching(term)) if term else queryset, False

    def export_view(self, request: HttpRequest) -> HttpResponseBase:
        ids = self._listed_games(request).values_list("pk", flat=True)
        return export.games_file(f"games-{timezone.localdate()}", list(ids))

    def export_moves_view(self, request: HttpRequest) -> HttpResponseBase:
        codes = self._listed_games(request).values_list("code", flat=True)
        return export.moves_file(f"moves-{timezone.localdate()}", list(codes))

    def moves_view(self, request: HttpRequest, pk: str) -> HttpResponseBase:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (game := self.get_object(request, pk)):
            raise Http404
        return export.moves_file(f"moves-{game.code}", [game.code])

    def _listed_games(self, request: HttpRequest) -> QuerySet[Game]:
        """Return every page of the list, as the address filters and sorts it."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            games: QuerySet[Game] = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters as error:
            raise BadRequest("The list has no such filter") from error
        return games

    def link_view(self, request: HttpRequest, pk: str, number: int) -> HttpResponse:
        return links.new_link(self, request, pk, number)

    def name_view(self, request: HttpRequest, pk: str, number: int) -> HttpResponse:
        return renaming.rename(self, request, pk, number)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        game = context["original"]
        (record,) = records.load([game.code])
        context.update(
            game_page.context_for(request, record) if record else {},
            title=_("Game %(code)s") % {"code": spaced(game.code)},
            subtitle=None,
            kind=kind_name(game.kind, game.board_choice, game.dice, game.finish),
            status=self.status_pill(game),
            board_origin=game_page.board_origin(request, game.board_choice),
            created=time_tag(game.created_at),
            last_activity=time_tag(game.last_activity),
            rematch=Game.objects.filter(previous=game).first(),
            watch=link_to(request, game.get_absolute_url()),
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        delete_games(games=queryset, quietly=queryset.count() > MOST_DELETIONS_ANNOUNCED)

    def describe(self, row: Game) -> str:
        return format_html_join(" · ", "<bdi>{}</bdi>", ([player] for player in row.players.all()))

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        seated = [(one, one.token) for one in game.players.all()]
        return render_to_string("admin/parts/players.html", {"players": seated, "game": game})

    @admin.display(description=_("kind of game"), ordering="kind")
    def kind_of_game(self, game: Game) -> str:
        kind = kind_name(game.kind, game.board_choice, game.dice, game.finish)
        return format_html('{} <span class="aside">{}</span>', kind, game.get_mode_display())

    @admin.display(description=_("status"), ordering="shown_status")
    def status_pill(self, game: Any) -> str:
        status = game.shown_status
        return format_html('<span class="pill {}">{}</span>', status, STATUS_NAMES[status])

    @admin.display(description=_("positions"))
    def positions(self, game: Any) -> str:
        squares = "\u00a0· ".join(str(player.square) for player in game.players.all())
        return squares or self.get_empty_value_display()

    @admin.display(description=_("winner"))
    def winning_player(self, game: Game) -> str:
        winner = next((one for one in game.players.all() if one.seat == game.winner), None)
        return format_html("<bdi>{}</bdi>", winner) if winner else self.get_empty_value_display()

    @admin.display(description=_("moves"), ordering="move_count")
    def move_count(self, game: Any) -> int:
        return int(game.move_count)

    @admin.display(description=_("last activity"), ordering="last_activity")
    def last_activity(self, game: Any) -> str:
        return time_tag(game.last_activity)
