"""`handover serve`: migrate, then keep the web server and the workers running until Ctrl-C."""

import argparse
import os
import socket

from core.errors import Problem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="(default: %(default)s)")
    parser.add_argument("--only", choices=["web", "workers"], help="run one half, for a site on several machines")


def run(options: argparse.Namespace) -> None:
    import django

    os.environ.setdefault("HANDOVER_URL", f"http://127.0.0.1:{options.port}")
    django.setup()
    from django.conf import settings

    from config.operations.schema import migrate
    from config.supervisor import Supervisor, web_server, workers
    from core.credentials.connection import site_connection
    from core.workspaces.invitations import first_administrator_link

    serves_web = options.only != "workers"
    if serves_web:
        _check_port(options.host, options.port)
    migrate()
    web = web_server(options.host, options.port) if serves_web else None
    with Supervisor(web, [] if options.only == "web" else workers()) as supervisor:
        if serves_web:
            supervisor.wait_for_port(options.host, options.port)
            engine = site_connection().engine
            print(f"Handover is running at {settings.SITE_URL} on the {engine} engine. Ctrl-C stops it.")
            if link := first_administrator_link():
                print(f"Open this link to create the first administrator:\n\n    {settings.SITE_URL}{link}\n")
        print(f"Its data is in {settings.HOME}", flush=True)
        supervisor.watch()


def _check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise Problem(f"Cannot listen on {host}:{port} ({error}). Choose another with --port.") from None
