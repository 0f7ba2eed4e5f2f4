from django.urls import path

from game.views import home, play, seats

urlpatterns = [
    path("", home.home, name="home"),
    path("games/", home.create, name="create"),
    path("find/", home.find, name="find"),
    path("g/<str:code>/", play.page, name="game"),
    path("g/<str:code>/join/", play.join, name="join"),
    path("g/<str:code>/local/", play.share_screen, name="share_screen"),
    path("g/<str:code>/rematch/", play.rematch, name="rematch"),
    path("g/<str:code>/record.json", play.record, name="record"),
    path("seat/<str:code>/", seats.claim, name="seat"),
]
