from typing import Any

from django.urls import path

from game.classes.live.consumer import ClassConsumer

_consumer: Any = ClassConsumer.as_asgi()  # Django's type stubs expect a view.

websocket_urlpatterns: list[Any] = [path("ws/c/<str:code>/", _consumer)]
