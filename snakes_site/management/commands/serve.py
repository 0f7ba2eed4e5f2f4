from typing import Any, Final

from django import db
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.module_loading import import_string

from game.common.errors import first_line
from game.common.invites import LAN_ORIGIN
from snakes_site import network
from snakes_site.management import banner, database, secret_key
from snakes_site.management.preparation import prepare
from snakes_site.serving.scopes import Application, Scope
from snakes_site.serving.server import CannotListenError, GameServer

EVERY_INTERFACE: Final = "0.0.0.0"  # noqa: S104


class Command(BaseCommand):
    help = "Migrate, prepare static files, and serve the game with Daphne."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks one")
        parser.add_argument("--host", help="address to listen on (default 127.0.0.1)")
        parser.add_argument(
            "--lan", action="store_true", help="let other devices on the network in"
        )

    def handle(self, *, port: int, host: str | None, lan: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"--port must be from 0 to 65535, not {port}.")
        host = host or (EVERY_INTERFACE if lan else "127.0.0.1")
        self._addresses = network.lan_addresses() if lan or host == EVERY_INTERFACE else []
        self._lan = lan
        self._lan_origin = ""
        self._prepare()
        application = self._with_lan_origin(import_string(settings.ASGI_APPLICATION))
        self._server = GameServer(application, host, port, self._announce)
        try:
            self._server.run()
        except CannotListenError as error:
            raise CommandError(
                f"Cannot listen on {host} port {port}: {error}. Choose another --port or --host."
            ) from None

    def _prepare(self) -> None:
        try:
            self._is_new = prepare()
            self._has_right_key = secret_key.record_use()
            self._has_administrator = User.objects.filter(is_superuser=True).exists()
        except db.Error as error:
            raise CommandError(f"Cannot use the database: {first_line(error)}") from None
        except OSError as error:
            raise CommandError(f"Cannot write to the data folder: {error}") from None
        finally:
            db.connections.close_all()

    def _with_lan_origin(self, application: Application) -> Application:
        """Tell the views this machine's network address, so that invitations can use it."""

        async def middleware(scope: Scope, receive: Any, send: Any) -> None:
            await application({**scope, LAN_ORIGIN: self._lan_origin}, receive, send)

        return middleware

    def _announce(self) -> None:
        host, port = self._server.listening_addresses[0]
        self._lan_origin = network.url(self._addresses[0], port) if self._addresses else ""
        here = network.url(host, port)
        if host == EVERY_INTERFACE:
            # Cookies belong to one address, so the host should open the one that invitations use.
            here = self._lan_origin or network.url("127.0.0.1", port)
        lines = [f"Snakes and Ladders is ready: {settings.SNAKES_PUBLIC_URL or here}/"]
        if settings.SNAKES_PUBLIC_URL:
            lines.append(f"Listening on {network.url(host, port)}/")
            if self._lan:
                lines += banner.qr_code(f"{settings.SNAKES_PUBLIC_URL}/")
        elif self._lan or host == EVERY_INTERFACE:
            lines += banner.for_other_devices(self._addresses, port)
        lines.append(f"Data folder: {settings.SNAKES_DATA_DIR}")
        if self._server.capacity.is_tight:
            lines.append(banner.about_capacity(self._server.capacity.websockets))
        if self._is_new:
            lines.append(f"Began a new database, with no games: {database.name()}")
            lines += banner.about_games_left_in_sqlite()
        if not self._has_administrator:
            command = banner.command_line("createsuperuser")
            lines.append(f"For /admin/, in another terminal run: {command}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        if not self._has_right_key:
            self.stderr.write(banner.wrong_key_warning())  # Last, so that it is seen.
        self.stdout.write("Ctrl-C stops the server.")
        self.stdout.flush()
