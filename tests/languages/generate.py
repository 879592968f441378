"""Rewrites the TypeScript client's types from the server's OpenAPI document.

Run `python -m tests.languages.generate` after any change to the API's routes or models.
"""

import tempfile
from pathlib import Path

from tests.support.api import ADMIN_KEY
from tests.support.project import ROOT, run
from tests.support.servers import ServerProcess

PACKAGE = Path("clients/typescript")
TYPES = PACKAGE / "src/schema.ts"


def write_types(project, server_url):
    run("npm", "run", "generate", "--", f"{server_url}/openapi.json", cwd=project / PACKAGE)


def main():
    if not (ROOT / PACKAGE / "node_modules").exists():
        run("npm", "ci", cwd=ROOT / PACKAGE)
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess({"listen": "127.0.0.1:0", "admin_key": ADMIN_KEY}, Path(folder))
        try:
            write_types(ROOT, server.ready().api.url)
        finally:
            server.stop()
    print(f"Wrote {TYPES}")


if __name__ == "__main__":
    main()
