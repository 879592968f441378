"""Provides the file of CA certificates that outgoing connections trust."""

import secrets
import ssl
from pathlib import Path

import certifi

from hookwell.domain.errors import CannotStart
from hookwell.settings import Settings


def ca_bundle_path(settings: Settings) -> Path:
    """Returns the path of a file with Mozilla's CAs and those in `CA_FILE`.

    The two are merged on disk, because libcurl caches a parsed CA file but not CAs given in memory.
    """
    public = Path(certifi.where())
    if settings.ca_file is None:
        return public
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
    draft.write_bytes(public.read_bytes() + b"\n" + own.removeprefix(b"\xef\xbb\xbf"))
    return draft.replace(merged).absolute()
