"""Every setting, read from the environment. docs/settings.md describes them."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from config import environment as env
from config import jobs

# A wheel carries templates and static files inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

HOME = env.private_folder("HANDOVER_HOME", platformdirs.user_data_path("handover"))
SECRET_KEY = env.text("HANDOVER_SECRET_KEY") or env.stored_secret(HOME / "secret-key")
DEBUG = env.switch("HANDOVER_DEBUG", False)

# Engines
ANTHROPIC_API_KEY = env.text("ANTHROPIC_API_KEY")
ENGINE = env.choice("HANDOVER_ENGINE", "anthropic" if ANTHROPIC_API_KEY else "local", ("local", "anthropic", "openai"))
ENGINE_STEPS = "config.engines.steps_for"
MODEL_BASE_URL = env.address("HANDOVER_MODEL_BASE_URL", ("http", "https"), "http://host:8080/v1")
MODEL_API_KEY = env.text("HANDOVER_MODEL_API_KEY")
_CLAUDE = {"analysis_model": "claude-opus-5-6", "quick_model": "claude-sonnet-5-6"}
MODEL_DEFAULTS: dict[str, dict[str, Any]] = {
    "local": {"context_tokens": 180_000, "concurrency": 8},
    "anthropic": {"context_tokens": 180_000, "concurrency": 16, **_CLAUDE},
    "openai": {"context_tokens": 8_192, "concurrency": 8},
}
_usual = MODEL_DEFAULTS[ENGINE]
ANALYSIS_MODEL = env.text("HANDOVER_ANALYSIS_MODEL", _usual.get("analysis_model", ""))
QUICK_MODEL = env.text("HANDOVER_QUICK_MODEL", _usual.get("quick_model", ANALYSIS_MODEL))
CONTEXT_TOKENS = env.number("HANDOVER_CONTEXT_TOKENS", _usual["context_tokens"], least=2_048)
MODEL_CONCURRENCY = env.number("HANDOVER_MODEL_CONCURRENCY", _usual["concurrency"])
# The environment wins over what an administrator saves. Code asks `core.credentials.connection` for the outcome.
ENGINE_IS_FIXED = bool(ANTHROPIC_API_KEY or env.text("HANDOVER_ENGINE"))
_PARTS = "MODEL_BASE_URL MODEL_API_KEY ANALYSIS_MODEL QUICK_MODEL CONTEXT_TOKENS MODEL_CONCURRENCY JOB_THREADS"
GIVEN_FOR_MODELS = [name for name in _PARTS.split() if env.text(f"HANDOVER_{name}")]
TOKEN_BUDGET = env.number("HANDOVER_TOKEN_BUDGET", 5_000_000)
MODEL_CACHE = env.folder("HANDOVER_MODEL_CACHE", platformdirs.user_cache_path("handover") / "models")
ENCODERS = env.switch("HANDOVER_ENCODERS", True)
SPEECH_MODEL = env.choice("HANDOVER_SPEECH_MODEL", "small", ("small", "base"))
if ENGINE == "anthropic" and not ANTHROPIC_API_KEY:
    raise ImproperlyConfigured("HANDOVER_ENGINE=anthropic needs ANTHROPIC_API_KEY.")
if ENGINE == "openai" and not (MODEL_BASE_URL and ANALYSIS_MODEL):
    raise ImproperlyConfigured("HANDOVER_ENGINE=openai needs HANDOVER_MODEL_BASE_URL and HANDOVER_ANALYSIS_MODEL.")

# Limits
MAX_FILE_MB = env.number("MAX_FILE_MB", 100)
MAX_RECORDING_MB = env.number("MAX_RECORDING_MB", 1_000)
MAX_RECORDING_MINUTES = env.number("MAX_RECORDING_MINUTES", 120)
MAX_SCANNED_PAGES = env.number("MAX_SCANNED_PAGES", 200)
MAX_FILES = env.number("MAX_FILES", 2_000)
MAX_UNPACKED_MB = env.number("MAX_UNPACKED_MB", 1_000)
MAX_NESTING = env.number("MAX_NESTING", 3)
READER_MEMORY_MB = env.number("READER_MEMORY_MB", 2_048)
READER_SECONDS = env.number("READER_SECONDS", 180)
MAX_QUESTIONS_PER_FILE = env.number("MAX_QUESTIONS_PER_FILE", 5)
MAX_OPEN_QUESTIONS = env.number("MAX_OPEN_QUESTIONS", 15)
MAX_INTERVIEW_ROUNDS = env.number("MAX_INTERVIEW_ROUNDS", 30)
BLOCKING_CONTRADICTIONS = env.choices(
    "BLOCKING_CONTRADICTIONS", "policy,scope", ("scope", "time", "priority", "policy")
)
MAX_COSTLY_PER_MINUTE = env.number("MAX_COSTLY_PER_MINUTE", 30)
INVITATION_DAYS = env.number("INVITATION_DAYS", 7)

# The address that people use. An https address turns on everything that TLS allows.
SITE_URL = env.text("HANDOVER_URL", "http://127.0.0.1:8000").rstrip("/")
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
    raise ImproperlyConfigured(f"HANDOVER_URL must look like https://handover.example.com, not {SITE_URL!r}.")
ALLOWED_HOSTS = [_site.hostname, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _site.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "django_q",
    "template_partials",
    "core",
    "core.credentials",
    "core.search",
    "qa",
    "qa.ask",
    "offboarding",
    "debate",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "core.middleware.StorageTroubleMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "core.middleware.SignInMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "core.middleware.ProblemMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["core.templatetags.handover", "template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.navigation.navigation",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True

# Storage
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "handover.sqlite3",
        # IMMEDIATE makes a writer wait its turn, where DEFERRED would fail on upgrading its lock.
        "OPTIONS": {"timeout": 30, "transaction_mode": "IMMEDIATE", "init_command": "PRAGMA journal_mode=WAL"},
    }
}
if _database := env.address("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host/handover"):
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL needs Handover to be installed with its [postgres] extra.")
    DATABASES["default"] = dict(dj_database_url.parse(_database, conn_health_checks=True))
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
WEB_CONNECTIONS = env.number("HANDOVER_WEB_CONNECTIONS", 10, least=3)
if "config.asgi" not in sys.modules:
    DATABASES["default"]["CONN_MAX_AGE"] = None  # Or django-q2 would connect afresh for every poll.
elif _database:
    # The web server gives each request a thread, so they share a pool. Workers fork, which a pool does not survive.
    _pool = {"min_size": 2, "max_size": WEB_CONNECTIONS, "timeout": 10, "reconnect_timeout": 3}
    DATABASES["default"]["OPTIONS"]["pool"] = _pool
REDIS_URL = env.address("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0")
if REDIS_URL and not find_spec("redis"):
    raise ImproperlyConfigured("REDIS_URL needs Handover to be installed with its [redis] extra.")
MEDIA_ROOT = env.folder("HANDOVER_FILES", HOME / "files")
STORAGES: dict[str, Any] = {
    "default": {"BACKEND": "config.operations.storage.DurableStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

# The job table holds leases and attempts; a django-q2 task only wakes a worker, so its own limits are generous.
Q_CLUSTER = {
    "name": "bulk",
    "orm": "default",
    "broker_class": "core.jobs.broker.Broker",
    "workers": 1,
    "queue_limit": 1,
    "poll": 0.1,
    "timeout": 6 * 3600,
    "retry": 18 * 3600,
    "ack_failures": True,
    "save_limit": -1,
    "recycle": 100_000,
    "scheduler": False,
    "guard_cycle": 1,
    "ALT_CLUSTERS": {"live": {"poll": 0.05}},
}
JOB_MODULES = jobs.MODULES
JOB_THREADS = env.number("HANDOVER_JOB_THREADS", 2 if ENGINE == "local" else MODEL_CONCURRENCY)
JOBS_AT_WORK = env.number("HANDOVER_JOBS_AT_WORK", JOB_THREADS if ENGINE == "local" else 2)

# Accounts
OIDC_ISSUER = env.secure_address("HANDOVER_OIDC_ISSUER", "https://accounts.google.com")
OIDC_CLIENT_ID = env.text("HANDOVER_OIDC_CLIENT_ID")
OIDC_CLIENT_SECRET = env.text("HANDOVER_OIDC_CLIENT_SECRET")
OIDC_NAME = env.text("HANDOVER_OIDC_NAME", "your work account")
PASSWORDS = env.switch("HANDOVER_PASSWORDS", True)
MCP_ENABLED = env.switch("HANDOVER_MCP", True)
if any(_oidc := (OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET)) and not all(_oidc):
    raise ImproperlyConfigured(
        "Single sign-on needs all of HANDOVER_OIDC_ISSUER, HANDOVER_OIDC_CLIENT_ID and HANDOVER_OIDC_CLIENT_SECRET."
    )
if not (PASSWORDS or OIDC_ISSUER):
    raise ImproperlyConfigured("HANDOVER_PASSWORDS=off needs HANDOVER_OIDC_ISSUER, or nobody could sign in.")
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "core.accounts.passwords.PasswordSwitch",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_ENABLE_ADMIN = AXES_VERBOSE = False
# Behind a proxy everybody shares one address, so the name must count too.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]

if _mail := env.address("HANDOVER_MAIL_URL", ("smtp", "smtp+tls", "smtps"), "smtp+tls://user:password@host:587"):
    _server = urlsplit(_mail)
    EMAIL_HOST = _server.hostname or "localhost"
    EMAIL_PORT = _server.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[_server.scheme]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_server.username or ""), unquote(_server.password or "")
    EMAIL_USE_TLS, EMAIL_USE_SSL = _server.scheme == "smtp+tls", _server.scheme == "smtps"
MAIL_ENABLED = bool(_mail)
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.text("HANDOVER_MAIL_FROM", f"handover@{_site.hostname}")

LANGUAGE_CODE = "en-gb"
TIME_ZONE = env.time_zone("HANDOVER_TIME_ZONE", "UTC")
USE_TZ = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "config.logs.ContentFreeFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "psycopg.pool": {"level": "ERROR"}},
}
