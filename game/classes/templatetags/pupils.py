"""How a pupil is shown. A list repeats it 120 times, which included templates do slowly."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.classes.models import Pupil

register = template.Library()


@register.filter
def animal(pupil: Pupil) -> SafeString:
    picture, background = pupil.animal
    return format_html(
        '<svg class="animal {}" viewBox="-5 -5 74 74" aria-hidden="true"><use href="{}#{}"/></svg>',
        background,
        static("img/animals.svg"),
        picture,
    )


@register.filter
def with_animal(pupil: Pupil) -> SafeString:
    return format_html('{}<bdi translate="no">{}</bdi>', animal(pupil), pupil.name)
