"""`wording`, for templates."""

from dataclasses import replace

from django import template

from game.core.presets import Preset, counting_level
from game.core.rules import CLASSIC, Rules
from game.core.tokens import TOKENS
from game.play import wording
from game.play.records import Record

register = template.Library()

register.filter("minutes", wording.minutes)


@register.filter
def kind(game: Record | Preset) -> str:
    if isinstance(game, Preset):
        rules = Rules(dice=game.dice, finish=game.finish)
        return wording.describe(rules, game.board, game.counting)
    level = counting_level(game.counting, game.adding)
    return wording.describe(game.rules, game.board_choice, level)


@register.filter
def is_kata(game: Record) -> bool:
    return replace(game.rules, seats=CLASSIC.seats) == CLASSIC


@register.filter
def token_name(token: str) -> str:
    return str(wording.TOKEN_NAMES[token])


@register.simple_tag
def all_tokens() -> tuple[str, ...]:
    return TOKENS


@register.filter
def reaction_name(reaction: str) -> str:
    return str(wording.REACTION_NAMES[reaction])
