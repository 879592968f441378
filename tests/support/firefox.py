"""The system's Firefox, driven over Marionette. Playwright drives only a build of its own.

Marionette's messages are WebDriver's commands, as JSON with the length in front.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager

from tests.support.project import program
from tests.support.waiting import eventually

NO_BACKGROUND_TRAFFIC = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.dns.native_https_query": False,
    "network.trr.mode": 5,
    "security.OCSP.enabled": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}
# Marionette's recommended preferences would turn off Firefox's usual cookie protection.
AS_USERS_HAVE_IT = {"remote.prefs.recommended": False}

_SELECTORS = {"link": "a", "button": "button", "textbox": "input", "heading": "h1, h2"}
_PAGE_IS_CHANGING = {"stale element reference", "no such element", "no such window"}


class CommandFailed(Exception):
    pass


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # the greeting
        self._call("NewSession", acceptInsecureCerts=True)

    def open(self, url):
        self._call("Navigate", url=url)

    def reload(self):
        self._call("Refresh")

    def enter_frame(self):
        self._call("SwitchToFrame", id=0)

    def run(self, script):
        return self._call("ExecuteScript", script=script, args=[])

    def press(self, role, name):
        self._call("ElementClick", id=self._find(role, name))

    def fill(self, label, text):
        self._call("ElementSendKeys", id=self._find("textbox", label), text=text)

    def wait_for_text(self, text):
        self._wait(lambda: text in self.run("return document.body?.innerText ?? ''"))

    def _find(self, role, name):
        def look():
            for found in self._call("FindElements", using="css selector", value=_SELECTORS[role]):
                (element,) = found.values()
                if name in self._call("GetComputedLabel", id=element):
                    return element
            return None

        return self._wait(look)

    def _wait(self, look):
        def once_loaded():
            try:
                return self.run("return document.readyState") == "complete" and look()
            except CommandFailed as failure:
                error, message = failure.args
                if error in _PAGE_IS_CHANGING or "unloaded" in message:
                    return None
                raise

        return eventually(once_loaded, timeout=60)

    def _call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise CommandFailed(error["error"], error["message"])
        return result.get("value", result) if isinstance(result, dict) else result

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox hung up"
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def running_firefox(profile, names, dead_end_port):
    """Starts Firefox with `names` resolving to 127.0.0.1. Other names go to a proxy that rejects
    them.
    """
    only_loopback = {
        "network.dns.localDomains": ",".join(names),
        "network.proxy.no_proxies_on": ",".join(names),
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": dead_end_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": dead_end_port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
    }
    preferences = NO_BACKGROUND_TRAFFIC | AS_USERS_HAVE_IT | only_loopback | {"marionette.port": 0}
    profile.mkdir()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(one)});\n' for name, one in preferences.items())
    )
    command = [program("firefox-esr"), "--headless", "--marionette", "--no-remote"]
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(profile),
        "MOZ_CRASHREPORTER_DISABLE": "1",
        "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1",
        "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",  # or a release ignores services.settings.server
    }

    def announced_port():
        assert process.poll() is None, "Firefox did not start"
        file = profile / "MarionetteActivePort"
        return file.exists() and file.read_text()

    with subprocess.Popen(
        [*command, "--profile", profile], env=environment, start_new_session=True
    ) as process:
        try:
            port = int(eventually(announced_port, timeout=120))
            with (
                socket.create_connection(("127.0.0.1", port), timeout=120) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
