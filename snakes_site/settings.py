"""All settings. Those that a host may change come from the environment: see docs/hosting.md."""

from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from snakes_site import environment
from snakes_site.backends import sqlite

BASE_DIR = environment.PACKAGE_DIR if environment.IS_INSTALLED else environment.PACKAGE_DIR.parent

SNAKES_PUBLIC_URL = environment.public_url()
SNAKES_GAMES_PER_MINUTE = environment.whole_number("SNAKES_GAMES_PER_MINUTE", 1000)
SNAKES_TRUSTED_PROXIES = environment.networks("SNAKES_TRUSTED_PROXIES")
SNAKES_PUSH = environment.flag("SNAKES_PUSH", default=True)
SNAKES_DAILY_BACKUPS = environment.whole_number("SNAKES_DAILY_BACKUPS", 7)
SNAKES_DATA_DIR = environment.data_dir()

DEBUG = environment.flag("SNAKES_DEBUG")
SECRET_KEY = environment.secret_key(SNAKES_DATA_DIR)
# Version 1.0.0 took a key file's byte order mark for part of the key, and signed cookies with it.
SECRET_KEY_FALLBACKS = [environment.BYTE_ORDER_MARK + SECRET_KEY]

INSTALLED_APPS = [
    "daphne",
    "game",
    "game.kinds.plain",
    "game.kinds.questions",
    "game.kinds.tactics",
    "game.desk",
    "game.push",
    "game.questions",
    "game.classes",
    "snakes_site",
    "axes",
    "servestatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "snakes_site.serving.static.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "snakes_site.middleware.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "game.common.admin.times.ViewersZoneMiddleware",
    "axes.middleware.AxesMiddleware",
    "snakes_site.middleware.OutageMiddleware",
]

ROOT_URLCONF = "snakes_site.urls"
ASGI_APPLICATION = "snakes_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    [
                        "snakes_site.backends.templates.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# This caches the parts of pages that are the same for everybody. It is off in development.
_CACHE = "dummy.DummyCache" if DEBUG else "locmem.LocMemCache"
CACHES = {"default": {"BACKEND": f"django.core.cache.backends.{_CACHE}"}}

# Database. Timeouts are short, because "try again" is better than a page where nothing happens.

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if _postgresql := environment.postgresql():
    from snakes_site.backends.postgresql.connection import OPTIONS as _OPTIONS

    _options = _OPTIONS | _postgresql.get("OPTIONS", {})
    DATABASES = {
        "default": _postgresql | {"ENGINE": "snakes_site.backends.postgresql", "OPTIONS": _options}
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": SNAKES_DATA_DIR / sqlite.DATABASE_FILE,
            # This is safe under ASGI only because `serving.queues` reuses a few threads.
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "factory": sqlite.CheckedConnection,
                # By default, a transaction that reads and then writes fails instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 2,
                # FULL puts a move on disk before anybody sees it. macOS also needs fullfsync.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
                ),
            },
        }
    }

# Channel layer

CHANNEL_LAYERS: dict[str, dict[str, Any]]
if _redis := environment.redis():
    _redis_url, _redis_number = _redis
    CHANNEL_LAYERS = {
        "default": {
            # This is a pub/sub layer. The usual RedisChannelLayer loses messages under load, and
            # closes idle sockets when its blocking pop runs into redis-py's timeout.
            "BACKEND": "snakes_site.backends.redis.SiteLayer",
            # Pub/sub ignores Redis's database numbers, so the number goes in the prefix.
            "CONFIG": {"hosts": [_redis_url], "prefix": f"snakes{_redis_number}"},
        }
    }
else:
    CHANNEL_LAYERS = {
        # The capacity is large because one channel carries all of a process's games.
        "default": {
            "BACKEND": "game.play.live.layer.InProcessLayer",
            "CONFIG": {"capacity": 20_000},
        }
    }

# Security

# On a home network we cannot know the server's name, so any is allowed. A forged Host header does
# no harm, because the site sends no email and no shared cache stores its pages.
ALLOWED_HOSTS = ["*"]
if SNAKES_PUBLIC_URL:
    _host, _ = split_domain_port(urlsplit(SNAKES_PUBLIC_URL).netloc)
    ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [SNAKES_PUBLIC_URL]

_https = SNAKES_PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
if not _https:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers log an error for it on plain HTTP.
# These checks ask for HSTS on subdomains and for preloading, which affect the host's whole domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "snakes_site.views.diagnoses.csrf_failure"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25  # Hours.
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
# If the lockout went by user name, any stranger could lock the administrator out.
AXES_LOCKOUT_PARAMETERS = ["ip_address"]
AXES_LOCKOUT_CALLABLE = "game.common.problems.too_many_logins"
AXES_CLIENT_IP_CALLABLE = "game.common.addresses.client_address"
AXES_ENABLE_ADMIN = False

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("es", "Español"),
    ("en", "English"),
    ("pt", "Português"),
    ("fr", "Français"),
    ("hi", "हिन्दी"),
    ("ar", "العربية"),
]
LOCALE_PATHS = [environment.PACKAGE_DIR.parent / "game" / "locale"]
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

# Static files. Daphne serves none, so ServeStatic does.

STATIC_URL = "/static/"
STATIC_ROOT = SNAKES_DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "snakes_site.backends.static.ModuleStorage"},
}
FILE_UPLOAD_PERMISSIONS = None  # Otherwise `collectstatic` calls chmod, which fails on FAT drives.
SERVESTATIC_USE_FINDERS = True  # For plain `daphne`, where nobody may have run `collectstatic`.
SERVESTATIC_ALLOW_ALL_ORIGINS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "snakes_site.serving.logs.PrivateFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        },
        "brief": {
            "class": "snakes_site.serving.logs.OneLineFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        },
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain"},
        "brief": {"class": "logging.StreamHandler", "formatter": "brief"},
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "game": {"level": "INFO"},
        "snakes_site": {"level": "INFO"},
        "django": {"handlers": [], "level": "INFO"},
        "django.request": {"level": "ERROR"},  # The access log has the rest.
        # Bad requests and outages are not faults in the code, so they get no traceback.
        "django.security": {"handlers": ["brief"], "propagate": False},
        # This logger says to edit ALLOWED_HOSTS. `views.diagnoses` logs better advice instead.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "channels_redis": {"handlers": ["brief"], "propagate": False},
        "psycopg": {"handlers": ["brief"], "propagate": False},
    },
}
