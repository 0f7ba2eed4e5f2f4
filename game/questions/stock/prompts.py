"""The stock set for a talking game. No prompt assumes a kind of family, a home or money."""

from typing import Final

from django.utils.translation import gettext_lazy as _

from game.core.questions import Question

_PROMPTS: Final = (
    ("😄", _("What made you laugh this week?")),
    ("🐾", _("Which animal would you like to be, and why?")),
    ("🍽️", _("What is your favourite meal?")),
    ("🦸", _("Which superpower would you choose?")),
    ("🧭", _("Where would you like to travel?")),
    ("🏅", _("What are you good at?")),
    ("🌱", _("What would you like to learn?")),
    ("🤝", _("What makes a good friend?")),
    ("🌧️", _("What do you like to do when it rains?")),
    ("📖", _("Tell us about a story that you love.")),
    ("🎵", _("Which song makes you want to dance?")),
    ("🏝️", _("Which three things would you take to an island?")),
    ("🤖", _("What job would you give to a robot?")),
    ("💛", _("Tell us about a time when somebody was kind to you.")),
    ("🌈", _("What cheers you up when you are sad?")),
    ("💡", _("What would you like to invent?")),
    ("👑", _("If you made the rules for a day, what would you change?")),
    ("🌞", _("Describe your perfect day.")),
    ("👽", _("What would you show a visitor from space?")),
    ("🎁", _("Say something nice about another player.")),
)


def prompts() -> tuple[Question, ...]:
    """They are in the active language."""
    return tuple(Question(f"{emoji}\n{prompt}") for emoji, prompt in _PROMPTS)
