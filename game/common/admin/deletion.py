"""Deleting any number of rows, in a way that is safe to repeat and can be resumed.

Django's own action puts a form field on the page for each row, and deletes them all under one
lock. Here the confirmation page carries one signed list of ids. Sending that form again finishes
whatever is left, and reports the same total.
"""

import logging
import time
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, ClassVar, Final, Literal, NamedTuple

from django.contrib import admin, messages
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core import signing
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy

from game.common.batches import in_batches
from game.common.errors import first_line
from game.common.locks import lock

logger = logging.getLogger(__name__)

ROWS_NAMED: Final = 20
STEP_SECONDS: Final = 3  # How long one request deletes for, when a script will send the next.

Stage = Literal["confirm", "running", "stopped"]


class Wording(NamedTuple):
    """The first two are from `ngettext_lazy`, and take a `count`."""

    question: Any
    done: Any
    consequences: Any


class Job(NamedTuple):
    total: int
    remaining: Sequence[int]


class DeletingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows can be looked at and deleted. A subclass gives the words, and may override the rest."""

    deletion_wording: ClassVar[Wording]
    rows_per_transaction: ClassVar[int | None] = None  # Set it if each row takes many with it.
    actions = ("delete_selected",)
    ordering = ("-pk",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def describe(self, row: Any) -> str:
        """Return what the confirmation page says beside a row's code."""
        return format_html("<bdi>{}</bdi>", row)

    @admin.action(permissions=["delete"], description=gettext_lazy("Delete the selection"))
    def delete_selected(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        if signed := request.POST.get("job"):
            job = _unpack(signed, self.opts.label)
        else:
            ids = sorted(queryset.values_list("pk", flat=True))
            job = Job(len(ids), ids)
        if not job.total:
            messages.warning(request, gettext("There is nothing left to delete."))
            return redirect(self._list_url(request))
        if not request.POST.get("post"):
            return self._page(request, job, "confirm")
        return self._carry_out(request, job)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        row = self.get_object(request, object_id)
        return self.delete_selected(request, self.model.objects.filter(pk=row and row.pk))

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[LogEntry]:
        """Django would record each row's text, which is a title that was meant to be deleted."""
        content_type = ContentType.objects.get_for_model(self.model)
        return LogEntry.objects.bulk_create(
            LogEntry(
                user_id=request.user.pk,  # type: ignore[misc]
                content_type=content_type,
                object_id=row.pk,
                object_repr=row.code,
                action_flag=DELETION,
            )
            for row in queryset
        )

    def _carry_out(self, request: HttpRequest, job: Job) -> HttpResponse:
        """Delete to the end or, if the page asks for steps, for a few seconds."""

        def delete(batch: Sequence[int]) -> int:
            lock("deleting")  # Two requests with the same rows must not both log them.
            rows = self.model.objects.filter(pk__in=batch)
            self.log_deletions(request, rows)
            self.delete_queryset(request, rows)
            return len(batch)

        step_ends = time.monotonic() + STEP_SECONDS
        try:
            for count in in_batches(job.remaining, delete, self.rows_per_transaction):
                job = Job(job.total, job.remaining[count:])
                if job.remaining and "in_steps" in request.POST and time.monotonic() >= step_ends:
                    return self._page(request, job, "running")
        except OperationalError as error:
            logger.warning("A deletion has stopped: %s", first_line(error))
            return self._page(request, job, "stopped")
        messages.success(request, self.deletion_wording.done % {"count": job.total})
        return redirect(self._list_url(request))

    def _page(self, request: HttpRequest, job: Job, stage: Stage) -> TemplateResponse:
        is_asking = stage == "confirm"
        question = self.deletion_wording.question % {"count": job.total}
        latest = self.get_queryset(request).filter(pk__in=job.remaining[-ROWS_NAMED:])
        named = [(row, self.describe(row)) for row in latest.order_by("-pk")] if is_asking else []
        context = {
            **self.admin_site.each_context(request),
            "title": question if is_asking else gettext("Deleting"),
            "opts": self.opts,
            "stage": stage,
            "consequences": self.deletion_wording.consequences,
            "named": named,
            "unnamed": max(0, job.total - ROWS_NAMED),
            "job": job,
            "deleted": job.total - len(job.remaining),
            "signed_job": _pack(job, self.opts.label),
            "list_url": self._list_url(request),
            "back_url": request.get_full_path().replace("/delete/", "/change/", 1),
        }
        return TemplateResponse(request, "admin/deletion.html", context)

    def _list_url(self, request: HttpRequest) -> str:
        """Return the list with its filters, at its first page, because the others may be gone."""
        filters = request.GET.get("_changelist_filters")
        query = request.GET.copy() if filters is None else QueryDict(filters, mutable=True)
        query.pop("p", None)
        name = f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist"
        return reverse(name, query=query)


def _pack(job: Job, model: str) -> str:
    """Sign the rows that were counted, so that no newer one is deleted. Gaps compress well."""
    gaps = [later - earlier for earlier, later in pairwise([0, *job.remaining])]
    return signing.dumps([job.total, gaps], salt=f"{__name__}.{model}", compress=True)


def _unpack(signed: str, model: str) -> Job:
    try:
        total, gaps = signing.loads(signed, salt=f"{__name__}.{model}")
    except signing.BadSignature as error:
        raise BadRequest("The list of rows to delete is damaged") from error
    return Job(total, list(accumulate(gaps)))
