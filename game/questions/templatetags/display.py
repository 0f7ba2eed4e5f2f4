"""Write `{{ question.text|shown:question.drawing }}` or `{{ answer|shown }}`.

The page needs `css/questions/display.css`.
"""

from django import template

from game.questions import display

register = template.Library()
register.filter("shown", display.as_html)
register.filter("picture", display.picture)
register.simple_tag(display.translations, name="display_translations")
