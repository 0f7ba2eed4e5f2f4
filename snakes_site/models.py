from django.db import models
from django.utils import timezone


class KeyDigest(models.Model):
    """A secret key that this database has been served with. Only the key's hash is stored.

    The oldest row is the key that players' cookies were signed with. It is kept in the database so
    that it follows the games into a backup, or to PostgreSQL.
    """

    digest = models.CharField(primary_key=True, max_length=64)
    first_served_at = models.DateTimeField(default=timezone.now)
    last_served_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        ordering = ("first_served_at",)

    def __str__(self) -> str:
        return self.digest
