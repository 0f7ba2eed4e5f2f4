from django.urls import include, path, re_path

from game.classes.views import cards, homework, joining, pages, people, planning, reports, steering
from game.common import lanes
from game.play.urls import as_solving

# A whole school joins at the bell. SQLite has no queue for its write lock, so joiners write one at
# a time, which leaves room for every game's moves. A wall's refresh does not wait behind them.
_as_joiner = lanes.use(lanes.Lane(threads=1))
_as_arrival = lanes.use(lanes.Lane(threads=1), when=lambda arrival: "parts" not in arrival.query)

_of_a_class = [
    path("", _as_arrival(pages.page), name="class"),
    path("join/", _as_joiner(joining.join), name="class_join"),
    path("ask/", _as_joiner(joining.ask), name="class_ask"),
    path("leave/", _as_joiner(joining.leave), name="class_leave"),
    path("start/", planning.start, name="class_start"),
    path("round/", planning.next_round, name="class_round"),
    path("length/", as_solving(planning.length), name="class_length"),
    path("level/", planning.level, name="class_level"),
    path("homework/", homework.page, name="class_homework"),
    path("homework/list/", homework.pupils_list, name="class_homework_list"),
    path("homework/progress/", homework.progress, name="class_homework_progress"),
    path("homework/close/", homework.close, name="class_homework_close"),
    path("pause/", steering.pause, name="class_pause"),
    path("resume/", steering.resume, name="class_resume"),
    path("close/", steering.close_door, name="class_close"),
    path("open/", steering.open_door, name="class_open"),
    path("pupils/", people.add, name="class_pupils"),
    path("cards/", cards.sheets, name="class_cards"),
    path("card/", _as_joiner(cards.card), name="class_card"),
    path("void/", people.void, name="class_void"),
    path("merge/", people.merge, name="class_merge"),
    path("gone/", people.gone, name="class_gone"),
    path("returned/", people.returned, name="class_returned"),
    path("rename/", people.rename, name="class_rename"),
    path("remove/", people.remove, name="class_remove"),
    path("stand-in/", people.stand_in, name="class_stand_in"),
    path("back/", people.come_back, name="class_back"),
    path("grant/", people.grant, name="class_grant"),
    path("refuse/", people.refuse, name="class_refuse"),
    path("share/", people.share, name="class_share"),
    path("end/", steering.end, name="class_end"),
    path("teacher/", steering.claim, name="class_teacher"),
    path("withdraw/", steering.withdraw_link, name="class_withdraw"),
    path("delete/", steering.delete, name="class_delete"),
    path("report/", reports.page, name="class_report"),
    path("report.json", reports.as_json, name="class_report_json"),
    path("report.xlsx", reports.download, name="class_report_workbook"),
    path("missed/", reports.missed, name="class_missed"),
    path("practise/", reports.practise, name="class_practise"),
]

urlpatterns = [
    path("classes/", planning.new, name="classes"),
    path("c/<str:code>/", include(_of_a_class)),
    re_path(r"^c/(?P<code>[\w-]+)/\W", pages.without_tail),
]
