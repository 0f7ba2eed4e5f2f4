"""The page to print: a board with its rules and counters, and a set's cards and key."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.boards import wording
from game.boards.services import TOO_MANY_BOARDS, save_board
from game.common import addresses, codes
from game.common.errors import RefusedError
from game.common.identity import identified
from game.common.invites import Link, link_to
from game.common.limits import check_allowance
from game.common.problems import over_the_limit
from game.core.tokens import TOKENS
from game.models import SURPRISE, DrawnBoard
from game.play.kinds import PLAIN
from game.printing import cards
from game.printing.forms import INKS, PrintForm
from game.questions import choices as question_sets
from game.questions.choices import OfferedSet
from game.questions.stock import TOPICS

OWN_OFFERED: Final = 4  # Of the browser's boards, and of its sets.


@never_cache
@require_safe
@identified
def page(request: HttpRequest, browser: str) -> HttpResponse:
    asked = {name: value for name in PrintForm().fields if (value := request.GET.get(name))}
    form = PrintForm(asked)
    if not form.is_valid():
        return _page(request, browser, form, HTTPStatus.BAD_REQUEST)
    if form.cleaned_data["board"] != SURPRISE:
        return _page(request, browser, form)
    try:
        drawn = _save_surprise(form, addresses.address_key(request))
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return over_the_limit(_page(request, browser, form), refusal)
    return redirect(reverse("print", query=asked | {"board": drawn.code}))


def _save_surprise(form: PrintForm, creator: str) -> DrawnBoard:
    """Store a new board, in nobody's list, so that a reload and the QR code find the same one."""
    check_allowance(DrawnBoard.objects.all(), creator, TOO_MANY_BOARDS)
    board = form.setup.with_fresh_board().rules.board
    return save_board(board, "", creator, str(wording.BOARD_NAMES[SURPRISE]))


def _page(
    request: HttpRequest, browser: str, form: PrintForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    key = form.cleaned_data.get("questions")
    question_set = question_sets.find(key) if key else None
    context = {
        "errors": form.choice_errors(),
        "menus": _menus(form, browser, question_set),
        "inks": _menu(form, "ink", INKS),
    }
    if not form.errors:
        context |= _sheets(request, form, question_set)
    return render(request, "printing/page.html", context, status=status)


def _sheets(
    request: HttpRequest, form: PrintForm, question_set: OfferedSet | None
) -> dict[str, Any]:
    chosen = form.cleaned_data
    # The set's id is the seed, so the order of the options tells a pupil nothing.
    deck = cards.deal(question_set.questions, question_set.key) if question_set else []
    card_sheets, key_sheets = cards.card_sheets(deck), cards.key_sheets(deck)
    return {
        "rules": form.setup.rules,
        "kind": {"rules": form.kind.template("printed_turn")},  # On paper it needs more words.
        "ink": chosen["ink"],
        "board_name": wording.drawn_board_name(chosen["board"]) if form.is_drawn else "",
        "board_code": codes.spaced(chosen["board"]) if form.is_drawn else "",
        "counters": TOKENS,
        "link": _link_to_play(request, form, question_set),
        "set": question_set,
        "card_sheets": card_sheets,
        "key_sheets": key_sheets,
        "sheet_count": 1 + len(card_sheets) + len(key_sheets),
    }


def _link_to_play(request: HttpRequest, form: PrintForm, question_set: OfferedSet | None) -> Link:
    """Pupils scan this link. It leaves out a teacher's set, because that page shows the answers."""
    rules = form.setup.rules
    query = {"board": form.setup.board_choice, "dice": rules.dice, "finish": rules.finish}
    if not question_set:
        query |= form.setup.kind.choices()
    elif question_set.is_stock:
        query["questions"] = question_set.key
    return link_to(request, reverse("new", query=query))


def _menus(form: PrintForm, browser: str, question_set: OfferedSet | None) -> list[tuple[str, Any]]:
    """Return a heading and links for each choice, unless the kind of game has settled it."""
    drawn = [
        *DrawnBoard.objects.named_in(form.data.get("board", "")),
        *DrawnBoard.objects.drawn_by(browser)[:OWN_OFFERED],
    ]
    boards = {**wording.BOARD_NAMES, SURPRISE: _("Surprise me")}
    boards |= {one.code: one.name for one in drawn}
    titles: dict[str, object] = {"": _("No questions")}
    titles |= {one.key: one.title for one in question_sets.made_by(browser)[:OWN_OFFERED]}
    for topic in TOPICS:  # Only the chosen topic lists all its sets, or the menu would be long.
        is_chosen = question_set and question_set.key in topic.keys
        titles |= {one.key: one.title for one in (topic.sets if is_chosen else topic.sets[:1])}
    if question_set:
        titles[question_set.key] = question_set.title
    menus: dict[str, tuple[str, Mapping[Any, Any]]] = {
        "board": (_("Board"), boards),
        "dice": (_("Dice"), {2: _("Two dice"), 1: _("One die")}),
        "finish": (_("Finish"), {"bounce": _("Land exactly"), "reach": _("Just get there")}),
        "questions": (_("Questions"), titles),
    }
    if not form.errors:
        for name in form.kind.settles:
            del menus[name]
        if form.kind.name != PLAIN and not question_set:
            del menus["questions"]
    return [(heading, _menu(form, name, labels)) for name, (heading, labels) in menus.items()]


def _menu(form: PrintForm, name: str, labels: Mapping[Any, Any]) -> list[dict[str, Any]]:
    """Return a link for each value of one field. The links keep the other fields as they are."""
    return [
        {
            "label": label,
            "url": reverse("print", query={**form.data, name: value}),
            "is_chosen": value == form.cleaned_data.get(name),
        }
        for value, label in labels.items()
    ]
