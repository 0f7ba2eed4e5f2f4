"""Both are sent inside the transaction that changes the desk."""

from typing import Final

from django.dispatch import Signal

# Whatever belongs to the owner `old` must now belong to the owner `new`.
owner_changed: Final = Signal()

# The browsers of the desk `owner` have changed, so its open pages may have to be told.
browsers_changed: Final = Signal()
