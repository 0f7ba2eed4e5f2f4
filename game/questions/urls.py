from django.urls import path, re_path

from game.questions.views import lists, sets, sheet

urlpatterns = [
    path("questions/", lists.sets, name="questions"),
    path("questions/check/", lists.check, name="check_list"),
    path("questions/write/", sheet.write, name="write_questions"),
    path("questions/sheet/read/", sheet.reread, name="reread_list"),
    # The server and deploy/nginx.conf allow a larger body at this address.
    path("questions/sheet/save/", sheet.save, name="save_sheet"),
    path("q/<str:key>/", sets.page, name="question_set"),
    path("q/<str:key>/edit/", lists.edit, name="edit_question_set"),
    path("q/<str:key>/questions.json", sets.as_json, name="question_set_json"),
    path("q/<str:key>/questions.xlsx", sets.as_workbook, name="question_set_workbook"),
    path("q/<str:key>/remove/", sets.remove, name="remove_question_set"),
    re_path(r"^q/(?P<key>[\w-]+)/\W", sets.without_tail),
]
