"""An OAuth2 server built on Authlib, with an endpoint that takes its tokens."""

import threading
import time
from dataclasses import dataclass

from authlib.integrations.flask_oauth2 import AuthorizationServer, ResourceProtector
from authlib.oauth2.rfc6749 import ClientMixin, TokenMixin, grants
from authlib.oauth2.rfc6750 import BearerTokenValidator
from flask import Flask, request
from werkzeug.serving import make_server

from tests.support.certificates import server_context


@dataclass
class Client(ClientMixin):
    client_id: str
    secret: str
    method: str

    def get_client_id(self):
        return self.client_id

    def get_allowed_scope(self, scope):
        return scope or ""

    def check_client_secret(self, secret):
        return secret == self.secret

    def check_endpoint_auth_method(self, method, endpoint):
        return method == self.method

    def check_grant_type(self, grant_type):
        return grant_type == "client_credentials"


@dataclass
class Token(TokenMixin):
    scope: str
    expires_at: float
    revoked: bool = False

    def get_scope(self):
        return self.scope

    def is_expired(self):
        return time.time() > self.expires_at

    def is_revoked(self):
        return self.revoked


class Grant(grants.ClientCredentialsGrant):
    TOKEN_ENDPOINT_AUTH_METHODS = ("client_secret_basic", "client_secret_post")


class OAuth2Server:
    """`/token` issues tokens, and `/hook` wants one with the scope `hooks`."""

    def __init__(self, client_id, secret, method="client_secret_basic", tls=None):
        self.tokens, self.accepted, self.statuses = {}, [], []
        app = Flask(__name__)
        app.config["OAUTH2_SCOPES_SUPPORTED"] = ["hooks", "other"]
        app.config["OAUTH2_TOKEN_EXPIRES_IN"] = {"client_credentials": 600}
        clients = {client_id: Client(client_id, secret, method)}
        issuer = AuthorizationServer(app, clients.get, self._save)
        issuer.register_grant(Grant)
        validator, protected = BearerTokenValidator(), ResourceProtector()
        validator.authenticate_token = self.tokens.get
        protected.register_token_validator(validator)
        app.post("/token")(lambda: issuer.create_token_response())
        app.post("/hook")(protected("hooks")(self._accept))
        app.after_request(self._note)

        context = tls or server_context()
        self._server = make_server("127.0.0.1", 0, app, threaded=True, ssl_context=context)
        self.url = f"https://127.0.0.1:{self._server.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self._server.shutdown()

    def _save(self, token, _):
        expires_at = time.time() + token["expires_in"]
        self.tokens[token["access_token"]] = Token(token.get("scope", ""), expires_at)

    def _accept(self):
        self.accepted.append(request.headers["webhook-id"])
        return ""

    def _note(self, reply):
        request.get_data()  # closing on an unread body would reset the connection
        self.statuses.append((request.path, reply.status_code))
        return reply
