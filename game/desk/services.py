"""Signing browsers in to desks, and out again."""

from django.db import transaction
from django.utils.translation import gettext as _

from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.common.limits import check_allowance
from game.common.locks import lock
from game.desk import links
from game.desk.models import Desk, SignIn
from game.desk.signals import browsers_changed, owner_changed


def desk_at(browser: str, creator: str = "") -> Desk:
    """Return the browser's desk. If it has none, make one that holds whatever it has made."""
    if desk := _current_desk(browser):
        return desk
    with transaction.atomic():
        lock(browser)
        if desk := _current_desk(browser):  # Another tab was first.
            return desk
        too_many = _("That's a lot of new desks! Wait a minute, then try again.")
        check_allowance(Desk.objects.all(), creator, too_many)
        desk = Desk.objects.create(creator=creator)
        _sign_in(browser, desk)
        _move(browser, desk.owner)
        return desk


@transaction.atomic
def open_desk(*, browser: str, token: str, leaves_things: bool = False) -> bool:
    """Sign a browser in, and bring along what it has made. Return whether it left a desk behind.

    A desk that has had a link kept is left whole, because it may be a colleague's. With
    `leaves_things`, what the browser has made stays its own, and is there again after signing out.
    """
    lock(browser)
    desk, before = links.desk_in(token), _current_desk(browser)
    if desk is None:
        raise RefusedError(
            _("That private link is incomplete, or has been withdrawn. Copy the whole link again.")
        )
    note_link_kept(desk)
    if before == desk:
        return False
    _sign_in(browser, desk)
    if before and before.kept_key:
        browsers_changed.send(None, owner=before.owner)
        return True
    _move(before.owner if before else browser, browser if leaves_things else desk.owner)
    if before:
        before.delete()
    return False


def note_link_kept(desk: Desk) -> None:
    Desk.objects.filter(pk=desk.pk).update(kept_key=desk.link_key)


@transaction.atomic
def sign_out(*, browser: str) -> None:
    desk = desk_at(browser)
    desk.sign_ins.filter(browser=browser).delete()
    browsers_changed.send(None, owner=desk.owner)


@transaction.atomic
def withdraw_link(*, browser: str) -> None:
    """She is reminded again until she has kept the new link."""
    _replace_link(desk_at(browser), new_link_key(), staying=browser)


@transaction.atomic
def reissue_link(*, owner: str, link_key: str) -> Desk:
    """The host gives a desk a new link. Every browser is signed out, because one may be lost."""
    desk = Desk.objects.filter(owner=owner).first() or desk_at(owner)
    if desk.link_key != link_key:  # Otherwise the same form has been sent twice.
        _replace_link(desk, link_key, staying="")
        note_link_kept(desk)
    return desk


def _current_desk(browser: str) -> Desk | None:
    return Desk.objects.filter(sign_ins__browser=browser).first()


def _sign_in(browser: str, desk: Desk) -> None:
    SignIn.objects.update_or_create(browser=browser, defaults={"desk": desk})
    browsers_changed.send(None, owner=desk.owner)


def _move(old: str, new: str) -> None:
    if old != new:
        owner_changed.send(None, old=old, new=new)
        browsers_changed.send(None, owner=new)


def _replace_link(desk: Desk, link_key: str, staying: str) -> None:
    desk.link_key = link_key
    desk.save()
    desk.sign_ins.exclude(browser=staying).delete()
    browsers_changed.send(None, owner=desk.owner)
