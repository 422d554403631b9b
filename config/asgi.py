import gc
import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import get_resolver, path

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
pages = get_asgi_application()
get_resolver().check()  # Imports every view now, so that the first visitor does not wait for it.

# These need the apps to be loaded.
from channels.sessions import CookieMiddleware  # noqa: E402

from core.live.consumer import WorkspaceConsumer  # noqa: E402

sockets = [path("ws/w/<uuid:workspace_id>/", WorkspaceConsumer.as_asgi())]  # type: ignore[arg-type]
application = ProtocolTypeRouter({"http": pages, "websocket": CookieMiddleware(URLRouter(sockets))})  # type: ignore[arg-type]

# What has been imported lives for ever. Left in, it makes each full collection stall a page for about 100 ms.
gc.freeze()
