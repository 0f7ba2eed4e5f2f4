"""When a board or a set was last used, which is what `prune` judges it by."""

from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.db import OperationalError, models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

USE_NOTED_EVERY: Final = timedelta(days=1)  # So that reading seldom writes.


class LastUsed(models.Model):
    used_at = models.DateTimeField(_("last used"), default=timezone.now)

    class Meta:
        abstract = True

    def note_use(self) -> None:
        """A database that is full or locked does not stop anybody from reading the row."""
        now = timezone.now()
        if self.used_at < now - USE_NOTED_EVERY:
            with suppress(OperationalError), transaction.atomic():
                type(self)._default_manager.filter(pk=self.pk).update(used_at=now)
