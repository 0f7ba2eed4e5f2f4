from django.urls import include, path, re_path

from game.classes.views import homework, joining, pages, planning, reports, steering
from game.play.urls import as_solving

_of_a_class = [
    path("", pages.page, name="class"),
    path("join/", joining.join, name="class_join"),
    path("ask/", joining.ask, name="class_ask"),
    path("leave/", joining.leave, name="class_leave"),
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
    path("rename/", steering.rename, name="class_rename"),
    path("remove/", steering.remove, name="class_remove"),
    path("stand-in/", steering.stand_in, name="class_stand_in"),
    path("back/", steering.come_back, name="class_back"),
    path("grant/", steering.grant, name="class_grant"),
    path("refuse/", steering.refuse, name="class_refuse"),
    path("share/", steering.share, name="class_share"),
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
