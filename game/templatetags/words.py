"""`wording`, for templates."""

from dataclasses import replace

from django import template

from game.core.rules import CLASSIC
from game.core.tokens import TOKENS
from game.play import wording
from game.play.kinds import Kind
from game.play.records import Record
from game.play.setups import Setup

register = template.Library()

register.filter("minutes", wording.minutes)
register.filter("described", wording.describe)


@register.filter
def template_of(kind: Kind, name: str) -> str:
    return kind.template(name)


@register.filter
def summary(setup: Setup) -> str:
    return setup.kind.summary(setup.rules)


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
