"""Deals each class a round, and prints its queries: `python -m benchmarks.count_deal CODE...`.

It runs apart from the benchmark, as `benchmarks.seed` does.
"""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "snakes_site.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402
from django.utils import timezone  # noqa: E402

from game.classes.models import Classroom  # noqa: E402
from game.classes.services.rounds import Plan, deal  # noqa: E402

if __name__ == "__main__":
    for code in sys.argv[1:]:
        classroom = Classroom.objects.get(code=code)
        with CaptureQueriesContext(connection) as queries:
            deal(classroom=classroom, plan=Plan.of(classroom), today=timezone.localdate())
        print(len(queries))
