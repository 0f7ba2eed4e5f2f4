from django import template

from game.questions.choices import OfferedSet, offered_to

register = template.Library()


@register.simple_tag
def sets_on_desk(browser: str) -> list[OfferedSet]:
    return [one for one in offered_to(browser) if not one.is_stock]
