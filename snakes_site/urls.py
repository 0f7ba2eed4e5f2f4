from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView
from django.views.i18n import set_language

from game.common import problems
from game.play.admin import overview
from snakes_site.views import diagnoses
from snakes_site.views.health import healthz

admin.site.site_header = admin.site.site_title = _("Snakes and Ladders")
admin.site.enable_nav_sidebar = False  # The list of games needs the width.

urlpatterns = [
    path("", include("game.urls")),
    path("", include("game.questions.urls")),
    path("", include("game.classes.urls")),
    path("language/", set_language, name="set_language"),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}img/icon.svg")),
    path("healthz", healthz),
    path("admin/", overview.page),
    path("admin/", admin.site.urls),
]

handler400 = diagnoses.bad_request
handler403 = problems.forbidden
handler404 = problems.not_found
handler500 = problems.server_error
