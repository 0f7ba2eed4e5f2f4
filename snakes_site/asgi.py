"""The ASGI application: Django for pages, and Channels for websockets."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "snakes_site.settings")
pages = get_asgi_application()  # This sets Django up, so it precedes imports that use models.

from game.classes import routing as class_routing  # noqa: E402
from game.play import routing  # noqa: E402
from snakes_site.serving import gateway, proxies, queues, requests, shutdown, sockets  # noqa: E402

# These patch Daphne. They are here, and not in `serve`, so that plain `daphne` gets them too.
requests.install()
sockets.install()
shutdown.install()

games = CookieMiddleware(
    URLRouter(class_routing.websocket_urlpatterns + routing.websocket_urlpatterns)
)
application = proxies.behind_proxy(
    ProtocolTypeRouter(
        {"http": queues.in_lanes(pages), "websocket": gateway.same_origin_only(games)}
    )
)
