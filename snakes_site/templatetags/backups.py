"""What pages say about backups."""

from django import template
from django.utils.translation import gettext

from snakes_site.management import automatic_backups

register = template.Library()

register.simple_tag(automatic_backups.daily_status, name="daily_backup_status")


@register.simple_tag
def backup_notice() -> str:
    """Every page that deletes something says this."""
    return gettext(
        "A copy can stay in this site's automatic backups for up to %(days)d days, "
        "or longer in one that its host made."
    ) % {"days": automatic_backups.longest_life_in_days()}
