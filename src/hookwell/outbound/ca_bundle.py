"""The certificate authorities that outgoing connections trust."""

import secrets
import ssl
from pathlib import Path

import certifi

from hookwell.domain.errors import CannotStart
from hookwell.settings import Settings


def ca_bundle_path(settings: Settings) -> Path:
    """Mozilla's authorities and CA_FILE in one file: libcurl caches a file, but not a blob."""
    usual = Path(certifi.where())
    if settings.ca_file is None:
        return usual
    try:
        ssl.create_default_context(cafile=settings.ca_file)
        own = settings.ca_file.read_bytes()
    except ssl.SSLError:
        raise CannotStart(
            f"HOOKWELL_CA_FILE: {settings.ca_file} is not PEM certificates."
        ) from None
    except OSError as error:
        raise CannotStart(f"HOOKWELL_CA_FILE: {settings.ca_file}: {error.strerror}.") from None
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    merged = settings.data_dir / "authorities.pem"
    draft = merged.with_suffix(f".{secrets.token_hex(8)}")
    draft.touch(mode=0o600)
    draft.write_bytes(usual.read_bytes() + b"\n" + own.removeprefix(b"\xef\xbb\xbf"))
    return draft.replace(merged).absolute()
