"""Groups the stored rounds into lessons, and takes deleted classes' titles off their sets."""

import re
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Min, OuterRef, Subquery
from django.db.models.functions import Coalesce

BETWEEN_LESSONS = timedelta(hours=4)
# The beginning of such a set's title in each released language, and the title that replaces it.
PRACTICE_TITLES = {"Most missed: ": "Most missed", "Las más falladas: ": "Las más falladas"}
SEARCH_TITLES = {"Most missed": "most missed", "Las más falladas": "las mas falladas"}


def fill_lessons(apps: Any, schema_editor: Any) -> None:
    Game, QuestionSet = apps.get_model("game", "Game"), apps.get_model("questions", "QuestionSet")
    began = Game.objects.filter(series=OuterRef("series")).order_by("pk").values("created_at")[:1]
    for classroom in apps.get_model("classes", "Classroom").objects.all():
        hers = QuestionSet.objects.filter(browser__in=classroom.teachers.values("browser"))
        if source := hers.filter(deck=classroom.deck_id).values_list("code", "title").first():
            classroom.set_key, classroom.set_title = source
            classroom.save(update_fields=["set_key", "set_title"])
        classroom.tables.update(created_at=Coalesce(Subquery(began), classroom.created_at))
        _group_rounds(classroom)


def _group_rounds(classroom: Any) -> None:
    rounds = dict(classroom.tables.values_list("round").annotate(Min("created_at")).order_by())
    is_playing = classroom.stage == "playing"
    if is_playing:  # The host may have deleted all of its tables.
        rounds.setdefault(classroom.round, classroom.changed_at)
    lesson, previous = None, None
    for number, dealt_at in sorted(rounds.items()):
        if previous is None or dealt_at - previous > BETWEEN_LESSONS:
            lesson = classroom.lessons.create(
                stored_setup=classroom.stored_setup,
                deck_id=classroom.deck_id,
                title=classroom.set_title,
                date=dealt_at.date(),
                created_at=dealt_at,
                ended_at=classroom.changed_at,
            )
        classroom.tables.filter(round=number).update(lesson=lesson, ended_at=classroom.changed_at)
        previous = dealt_at
    if is_playing and lesson:
        classroom.lessons.filter(pk=lesson.pk).update(ended_at=None)
        classroom.tables.filter(round=classroom.round).update(ended_at=None)


def forget_deleted_titles(apps: Any, schema_editor: Any) -> None:
    """The set of a class that still exists keeps its title until that class is deleted."""
    titles = set(apps.get_model("classes", "Classroom").objects.values_list("title", flat=True))
    sets = apps.get_model("questions", "QuestionSet").objects
    for start, new in PRACTICE_TITLES.items():
        for pk, old in sets.filter(title__startswith=start).values_list("pk", "title"):
            is_untitled = re.fullmatch(r"Clas[se] \w{4}", name := old.removeprefix(start))
            if old.startswith(start) and name not in titles and not is_untitled:
                sets.filter(pk=pk).update(title=new, search_title=SEARCH_TITLES[new])


class Migration(migrations.Migration):
    dependencies = [("classes", "0008_lessons")]

    operations = [migrations.RunPython(fill_lessons), migrations.RunPython(forget_deleted_titles)]
