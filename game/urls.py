from django.urls import include, path

from game.boards.views import boards, editor
from game.common import catalog
from game.printing import views as printing

urlpatterns = [
    *editor.urlpatterns,
    *boards.urlpatterns,
    path("", include("game.play.urls")),
    path("", include("game.desk.views")),
    path("", include("game.install.views")),
    path("", include("game.offline.views")),
    path("", include("game.push.views")),
    path("print/", printing.page, name="print"),
    path("catalog.js", catalog.catalog, name="catalog"),
]
