from django.urls import path, re_path

from game.questions import views

urlpatterns = [
    path("questions/", views.sets, name="questions"),
    path("q/<str:key>/", views.page, name="question_set"),
    path("q/<str:key>/questions.json", views.as_json, name="question_set_json"),
    path("q/<str:key>/questions.xlsx", views.as_workbook, name="question_set_workbook"),
    path("q/<str:key>/remove/", views.remove, name="remove_question_set"),
    re_path(r"^q/(?P<key>[\w-]+)/\W", views.without_tail),
]
