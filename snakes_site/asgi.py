import os
from threading import Thread

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "snakes_site.settings")
pages = get_asgi_application()  # Before any import that touches models.

from game.core.odds import odds_for  # noqa: E402
from game.core.rules import CLASSIC  # noqa: E402
from game.routing import websocket_urlpatterns  # noqa: E402
from snakes_site.serving import gateway, proxies, requests, shutdown, sockets  # noqa: E402

requests.install()
sockets.install()
shutdown.install()
# The first call solves the Markov chain. Made here, it is nearly always over before a move.
Thread(target=odds_for, args=[CLASSIC], daemon=True).start()

games = CookieMiddleware(URLRouter(websocket_urlpatterns))
application = proxies.behind_proxy(
    ProtocolTypeRouter(
        {"http": gateway.a_few_at_a_time(pages), "websocket": gateway.same_origin_only(games)}
    )
)
