import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
pages = get_asgi_application()

# These need the apps to be loaded.
from channels.auth import AuthMiddlewareStack  # noqa: E402

from core.live.consumer import WorkspaceConsumer  # noqa: E402

sockets = [path("ws/w/<uuid:workspace_id>/", WorkspaceConsumer.as_asgi())]  # type: ignore[arg-type]
application = ProtocolTypeRouter({"http": pages, "websocket": AuthMiddlewareStack(URLRouter(sockets))})  # type: ignore[arg-type]
