"""What hookwell-client installs only on request."""

from importlib.util import find_spec


def require_extra(extra: str, package: str, purpose: str) -> None:
    if find_spec(package.replace("-", "_")) is None:
        raise ImportError(
            f"{purpose} needs the package {package}. "
            f"Install it, or install hookwell-client with its extra [{extra}]."
        )


def require_ed25519() -> None:
    require_extra("ed25519", "cryptography", "An Ed25519 signature")
