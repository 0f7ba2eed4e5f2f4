"""Other people's programs, run for real on loopback."""

import os
import re
import secrets
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.support.server import ROOT, free_port, is_listening
from tests.support.waiting import PATIENCE, until

DEBIAN_PATHS = os.pathsep.join(
    ["/usr/sbin", *(f"/usr/lib/postgresql/{version}/bin" for version in range(20, 13, -1))]
)


def require(package, *names):
    """The path of a program. Without it the test is skipped, but in CI it fails."""
    for name in names:
        if path := shutil.which(name) or shutil.which(name, path=DEBIAN_PATHS):
            return path
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop(f"Needs {names[0]}: sudo apt-get install {package}")


def node_project(folder):
    """Copies our Node.js tools into a folder, and returns the path of `node`."""
    node = require("nodejs", "node")
    if not (ROOT / "node_modules/esbuild").exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Needs: npm ci")
    shutil.copytree(ROOT / "tools", folder / "tools")
    for config in ROOT.glob("tsconfig*.json"):
        shutil.copy(config, folder)
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    return node


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


class Daemon:
    """A program that listens on a port of its own, and can be stopped and started again."""

    user = None
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="snakes-tests-"))
        self.process = None

    def command(self):
        raise NotImplementedError

    def is_ready(self):
        return is_listening(self.port)

    def start(self):
        log = self.folder / "log"
        with log.open("a", encoding="utf-8") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        until(lambda: self.process.poll() is not None or self.is_ready(), type(self).__name__)
        assert self.process.poll() is None, log.read_text(encoding="utf-8")

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Daemon):
    stop_signal = signal.SIGKILL

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        program = require("redis-server", "redis-server")
        return [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class PostgreSQL(Daemon):
    stop_signal = signal.SIGINT  # It ends the open connections instead of waiting for them.
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    # No test cuts the power. A vacuum between tests that roll back would tell the planner that
    # every table is empty, and it would then take minutes over a thousand rows.
    FOR_TESTS = ("--fsync=off", "--autovacuum=off")

    def __init__(self, settings=FOR_TESTS):
        super().__init__()
        self.settings = settings

    def __enter__(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        create = self.creation_command()
        subprocess.run(create, cwd=self.folder, user=self.user, check=True, capture_output=True)
        return super().__enter__()

    def creation_command(self):
        options = "--auth=trust --username=snakes --encoding=UTF8 --no-locale --no-sync"
        return [require("postgresql", "initdb"), *options.split(), "data"]

    def url(self, database="postgres"):
        return f"postgresql://snakes@127.0.0.1:{self.port}/{database}"

    def new_database(self, copy_of="template1"):
        name = f"games_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of}")
        return self.url(name)

    def command(self):
        listen = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder]
        return [require("postgresql", "postgres"), "-D", "data", *listen, *self.settings]

    def is_ready(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


class Standby(PostgreSQL):
    """A read-only replica that follows another server."""

    def __init__(self, primary):
        super().__init__()
        self._primary = primary

    def creation_command(self):
        options = "--pgdata=data --write-recovery-conf --checkpoint=fast --no-sync"
        program = require("postgresql", "pg_basebackup")
        return [program, *options.split(), f"--dbname={self._primary.url()}"]


class PgBouncer(Daemon):
    """Transaction pooling, with so few sessions that its clients must share them."""

    stop_signal = signal.SIGKILL
    user = PostgreSQL.user

    def __init__(self, postgresql):
        super().__init__()
        self._postgresql = postgresql

    def new_database(self):
        direct = self._postgresql.new_database()
        return direct.replace(f":{self._postgresql.port}/", f":{self.port}/")

    def command(self):
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgresql.port} user=snakes\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\n"
            "default_pool_size = 3\nserver_round_robin = 1\n",
            encoding="utf-8",
        )
        if self.user:
            shutil.chown(self.folder, self.user)
        return [require("pgbouncer", "pgbouncer"), "pgbouncer.ini"]


class Nginx(Daemon):
    """The shipped configuration, changed only where a host would change it, with TLS."""

    def __init__(self):
        super().__init__()
        self.url = f"https://127.0.0.1:{self.port}"
        self.http_port = free_port()
        self.upstream_port = None

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def command(self):
        program = require("nginx-light", "nginx")
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        name = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
        openssl = [require("openssl", "openssl"), *request.split(), *name.split()]
        subprocess.run(openssl, cwd=self.folder, check=True, capture_output=True)
        site = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
        for shipped, ours in {
            "/etc/letsencrypt/live/snakes.example.org": self.folder,
            "/var/log/nginx": self.folder,
            "/var/www/html": self.folder / "webroot",
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream_port}",
            "listen 80": f"listen 127.0.0.1:{self.http_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen [::]:80;": "",
            "listen [::]:443 ssl;": f"listen [::1]:{self.port} ssl;" if has_ipv6() else "",
        }.items():
            assert shipped in site
            site = site.replace(shipped, str(ours))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log stderr;\n"
            "events {\n\tworker_connections 768;\n}\n"  # As Debian ships it.
            f"http {{ access_log access.log; {paths}\n{site} }}",
            encoding="utf-8",
        )
        manual = (ROOT / "docs/internet.md").read_text(encoding="utf-8").replace("\\\n", "")
        (edit,) = re.findall(r"(?m)^(sed .*) /etc/nginx/nginx.conf", manual)
        subprocess.run(f"{edit} nginx.conf", shell=True, cwd=self.folder, check=True)
        return [program, "-p", self.folder, "-c", "nginx.conf"]


class Caddy(Daemon):
    """The shipped Caddyfile, with a certificate of Caddy's own that nothing is told to trust."""

    stop_signal = signal.SIGKILL

    def __init__(self):
        super().__init__()
        self.domain = f"localhost:{self.port}"
        self.url = f"https://{self.domain}"
        self.upstream_port = None

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.folder / "pki/authorities/local/root.crt")

    def is_ready(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port)) as connection:
                self.tls.wrap_socket(connection, server_hostname="localhost").close()
        except OSError:
            return False
        return True

    def command(self):
        offline = [
            *["admin off", "local_certs", "skip_install_trust", "ocsp_stapling off"],
            *["auto_https disable_redirects", "default_bind 127.0.0.1"],
            *[f"http_port {free_port()}", f"storage file_system {self.folder}"],
        ]
        site = (ROOT / "deploy/Caddyfile").read_text(encoding="utf-8")
        assert "snakes:8000" in site
        site = site.replace("snakes:8000", f"127.0.0.1:{self.upstream_port}")
        (self.folder / "Caddyfile").write_text(
            site.replace("\n{\n", "\n".join(["\n{", *offline, ""]), 1), encoding="utf-8"
        )
        homes = [f"{name}={self.folder}" for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")]
        return ["env", *homes, f"SNAKES_DOMAIN={self.domain}", require("caddy", "caddy"), "run"]
