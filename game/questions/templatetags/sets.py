from django import template

from game.questions.choices import OfferedSet, made_by
from game.questions.stock import SUBJECTS
from game.questions.stock.shelves import AGE_GROUPS, Subject

register = template.Library()


@register.simple_tag
def sets_on_desk(browser: str) -> list[OfferedSet]:
    return made_by(browser)


@register.simple_tag
def stock_subjects() -> tuple[Subject, ...]:
    return SUBJECTS


@register.simple_tag
def stock_age_groups() -> tuple[tuple[int, int], ...]:
    return AGE_GROUPS
