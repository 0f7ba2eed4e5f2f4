from typing import Any

from django.urls import path, re_path

from game.play.live.consumer import GameConsumer

_consumer: Any = GameConsumer.as_asgi()  # Django's type stubs expect a view.

websocket_urlpatterns: list[Any] = [
    path("ws/g/<str:code>/", _consumer),
    # Any other address names no game. Without this route, Channels would log a traceback.
    re_path("", _consumer),
]
