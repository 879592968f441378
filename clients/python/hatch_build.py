"""Copies the client's files from the server's source at build time, so they exist only once."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SharedSource(BuildHookInterface):
    def initialize(self, version, build_data):
        here, included = Path(self.root), build_data["force_include"]
        for_sdist = self.target_name == "sdist"
        if (here / "PKG-INFO").exists():  # An sdist already contains the files and the licence.
            root = here
        else:
            root = here.resolve().parent.parent
            metadata = f"hookwell_client-{self.metadata.version}.dist-info"
            licence = "LICENSE" if for_sdist else f"{metadata}/licenses/LICENSE"
            included[str(root / "LICENSE")] = licence
        source, package = root / "src/hookwell", "src/hookwell" if for_sdist else "hookwell"
        if not source.is_dir():
            raise FileNotFoundError(
                f"{source} is missing. Build from a complete clone or an sdist."
            )
        for name in self.config["files"]:
            if (source / name).exists():
                included[str(source / name)] = f"{package}/{name}"
