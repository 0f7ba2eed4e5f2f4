"""Sentences of Django's own admin that its translations get wrong, such as "Vista" for "View".

Listing one here puts it in this project's catalogues, which take precedence over Django's.
"""

from typing import Final

from django.utils.translation import gettext_noop

TRANSLATED_AGAIN: Final = (
    gettext_noop("View"),
    gettext_noop("View %s"),
    gettext_noop("History"),
    gettext_noop("Change history: %s"),
    gettext_noop("Add link"),
    gettext_noop("Change or view list link"),
    gettext_noop("Delete selected %(verbose_name_plural)s"),
    gettext_noop(
        'Are you sure you want to delete the %(object_name)s "%(escaped_object)s"? '
        "All of the following related items will be deleted:"
    ),
    gettext_noop("Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only."),
    gettext_noop("salt"),
    gettext_noop("staff status"),
)
