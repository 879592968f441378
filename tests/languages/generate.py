"""Generates the Python client's models and the TypeScript client's types.

Run `python -m tests.languages.generate` after any change to the API's routes or models. It starts a
server and reads its OpenAPI document.
"""

import tempfile
from pathlib import Path

from tests.languages.python_models import MODELS_FILE, generate_models
from tests.support.api import ADMIN_KEY
from tests.support.project import ROOT, run
from tests.support.servers import Clock, ThreadServer

PACKAGE = Path("clients/typescript")
TYPES = PACKAGE / "src/schema.ts"


def write_types(project, server_url):
    run("npm", "run", "generate", "--", f"{server_url}/openapi.json", cwd=project / PACKAGE)


def main():
    if not (ROOT / PACKAGE / "node_modules").exists():
        run("npm", "ci", cwd=ROOT / PACKAGE)
    with tempfile.TemporaryDirectory() as folder:
        # On a thread, because `hookwell serve` imports the models, which may be broken or missing.
        settings = {"listen": "127.0.0.1:0", "admin_key": ADMIN_KEY, "data_dir": folder}
        server = ThreadServer(settings, Clock())
        try:
            write_types(ROOT, server.api.url)
            models = generate_models(server.api.health("/openapi.json").json())
            (ROOT / MODELS_FILE).write_text(models, encoding="utf-8")
        finally:
            server.stop()
    print(f"Wrote {TYPES} and {MODELS_FILE}")


if __name__ == "__main__":
    main()
