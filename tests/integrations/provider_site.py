"""An OpenID Connect provider: django-oauth-toolkit, which shares no protocol code with our client.

`python provider_site.py FOLDER` prints its issuer and serves. Its sign-in page takes a subject and the claims to give.
"""

import json
import sys
from wsgiref.simple_server import WSGIRequestHandler

import django
from django.conf import settings
from jwcrypto.jwk import JWK

settings.configure(
    SECRET_KEY="provider",
    ALLOWED_HOSTS=["localhost"],
    ROOT_URLCONF=__name__,
    LOGIN_URL="/login",
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{sys.argv[1]}/provider.sqlite3"}},
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions", "oauth2_provider"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    OAUTH2_PROVIDER={
        "OIDC_ENABLED": True,
        "OIDC_RSA_PRIVATE_KEY": JWK.generate(kty="RSA", size=2048).export_to_pem(True, None).decode(),
        "OAUTH2_VALIDATOR_CLASS": f"{__name__}.Claims",
        "SCOPES": {"openid": "", "email": "", "profile": ""},
        "PKCE_REQUIRED": True,
    },
)
django.setup()

from django.contrib.auth import get_user_model, login
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import include, path
from oauth2_provider.models import Application
from oauth2_provider.oauth2_validators import OAuth2Validator

FORM = """<link rel=icon href=data:,><form method=post>
<label>Subject <input name=sub></label><label>Claims <input name=claims value={}></label><button>Go</button></form>"""
PEOPLE = {}


class Claims(OAuth2Validator):
    oidc_claim_scope = None

    def get_additional_claims(self, request):
        return {name: value for name, value in PEOPLE[request.user.username].items() if name != "only_in_userinfo"}

    def get_userinfo_claims(self, request):
        return super().get_userinfo_claims(request) | PEOPLE[request.user.username].get("only_in_userinfo", {})


def sign_in(request):
    if request.method == "GET":
        return HttpResponse(FORM)
    subject = request.POST["sub"]
    PEOPLE[subject] = json.loads(request.POST["claims"]) | {"sub": subject}
    login(request, get_user_model().objects.get_or_create(username=subject)[0])
    return HttpResponseRedirect(request.GET["next"])


def register(request):
    client = Application.objects.create(
        client_type="confidential",
        authorization_grant_type="authorization-code",
        algorithm="RS256",
        skip_authorization=True,
        client_secret=(secret := "a~secret_like.Entras"),
        redirect_uris=request.POST["redirect"],
    )
    return JsonResponse({"OIDC_CLIENT_ID": client.client_id, "OIDC_CLIENT_SECRET": secret})


urlpatterns = [path("login", sign_in), path("clients", register), path("acme/", include("oauth2_provider.urls"))]

call_command("migrate", verbosity=0)
server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
server.set_app(get_wsgi_application())
print(f"http://localhost:{server.server_port}/acme", flush=True)
server.serve_forever()
