"""What the review of a game of Tactics shows. `game.core.tactics.review` does its arithmetic."""

from typing import Any

from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext

from game.common.percentages import percent
from game.core.tactics.reasons import WAYS, Reason, explain
from game.core.tactics.review import NOTICEABLE, Lead, PlayerReview, ReviewedMove, lead, review
from game.core.tactics.solution import Solution, solution_for
from game.kinds.tactics.hands import hands_after, played_and_drawn
from game.play.history import History, Seat


def analyse(game: History, you: list[int]) -> dict[str, Any]:
    """Return the context of `kinds/tactics/review.html`. This may have to solve the board."""
    stood_in = {number for number, move in enumerate(game.moves, 1) if move.by_stand_in}
    reviews = review(game.rules, hands_after(game, 0), played_and_drawn(game), stood_in)
    ranked = sorted(reviews, key=lambda one: (one.seat != game.state.winner, one.turns_needed))
    winner, *others = ranked
    rival = next((one for one in others if one.seat in you), others[0])
    seats = {seat.number: seat for seat in game.seats}
    winners_lead = lead(winner, rival)
    solution = solution_for(game.rules)
    own_first = sorted(ranked, key=lambda one: one.seat not in you)
    return {
        "verdict": winners_lead and verdict(winners_lead, seats[winner.seat], seats[rival.seat]),
        "split": [(seats[one.seat], *_row(one, bool(stood_in))) for one in ranked],
        "had_stand_ins": bool(stood_in),
        "turns_expected": winner.turns_expected,
        "players": [(seats[one.seat], one, _worst(solution, one)) for one in own_first],
        "near_misses": [number for one in reviews for number in one.near_misses],
    }


def _worst(
    solution: Solution, player: PlayerReview
) -> list[tuple[ReviewedMove, Reason, list[int]]]:
    """Return each costly move, its reason, and the two percentages that the reason compares."""
    worst = []
    for move in player.worst_moves:
        reason = explain(solution, move)
        ways = (
            (reason.prospect.after_quickest, reason.prospect.after_played)
            if reason.prospect
            else ()
        )
        worst.append((move, reason, [percent(one, WAYS) for one in ways]))
    return worst


def _row(player: PlayerReview, with_stand_in: bool) -> tuple[list[str], str]:
    """Return the turns that each cause added, and the sum of those figures as they are shown."""
    stand_in = [player.stand_in_lost] if with_stand_in else []
    added = [round(turns, 2) for turns in (player.turns_lost, *stand_in, player.bad_luck)]
    return [_signed(turns) for turns in added], _signed(sum(added))


def _signed(turns: float) -> str:
    sign = "" if abs(turns) < NOTICEABLE else "+" if turns > 0 else "\N{MINUS SIGN}"
    return sign + _turns(turns)


def verdict(winners_lead: Lead, winner: Seat, rival: Seat) -> str:
    from_choices, from_dice = winners_lead
    if from_choices <= -NOTICEABLE:
        sentence = gettext(
            "{rival} gained {choices} turns on {winner} by choosing better, but lost {dice} to the "
            "dice."
        )
    elif from_dice <= -NOTICEABLE:
        sentence = gettext(
            "{rival} gained {dice} turns on {winner} from the dice, but lost {choices} by slower "
            "choices."
        )
    else:
        sentence = gettext(
            "{winner} gained {choices} turns on {rival} by choosing, and {dice} from the dice."
        )
    return format_html(
        sentence,
        winner=_name(winner),
        rival=_name(rival),
        choices=_turns(from_choices),
        dice=_turns(from_dice),
    )


def _name(seat: Seat) -> str:
    return render_to_string("common/name.html", {"seat": seat})


def _turns(turns: float) -> str:
    return floatformat(abs(turns), 2)
