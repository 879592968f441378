"""Which values of a webhook's `tls` are accepted, and the errors for the others."""

import json
import time
from functools import cache

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import dsa, ec, ed448, ed25519, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import NameOID
from hypothesis import given, settings
from hypothesis import strategies as st

from hookwell.domain.errors import Invalid
from hookwell.domain.http import certificates, pem
from hookwell.domain.times import system_clock
from tests.support.certificates import CLIENTS, client, in_days, text

GOOD = client()
CERTIFICATE, KEY = GOOD["client_certificate"], GOOD["client_key"]
CA = text(CLIENTS.cert_pem)
BAG = "Bag Attributes\n    localKeyID: 01 00\nsubject=CN = acme\n"


def check(**tls):
    return certificates.check_tls(pem.tidy_tls(tls), system_clock())


def errors_of(**tls):
    with pytest.raises(Invalid) as caught:
        check(**tls)
    errors = [caught.value, *caught.value.others]
    assert {one.field for one in errors} == {"tls"}
    return {one.entry: one.message for one in errors}


@cache
def rsa_key(bits=2048):
    return rsa.generate_private_key(65537, bits)


def key_text(key, form=PrivateFormat.PKCS8, encryption=None):
    return key.private_bytes(Encoding.PEM, form, encryption or NoEncryption()).decode()


def certificate_for(key, name="own", days=30):
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
    builder = x509.CertificateBuilder(
        subject, subject, key.public_key(), 1, in_days(days - 60), in_days(days)
    )
    signed = builder.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
    return signed.public_bytes(Encoding.PEM).decode()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda pasted: pasted.replace("\n", "\r\n"),
        lambda pasted: "\ufeff" + pasted.rstrip(),
        lambda pasted: BAG + pasted,
        lambda pasted: pasted.replace("\n", " "),
        lambda pasted: pasted.replace("\n", "\n    "),
        json.dumps,
        lambda pasted: pasted * 2,
    ],
    ids=["CRLF", "BOM", "bag attributes", "one line", "indented", "out of JSON", "twice"],
)
def test_pem_is_accepted_however_it_was_pasted(spoil):
    clean = GOOD | {"ca": CA}
    assert check(**{name: spoil(one) for name, one in clean.items()}) == check(**clean)


@pytest.mark.parametrize(
    "tls",
    [
        {"client_certificate": KEY, "client_key": CERTIFICATE},
        {"client_certificate": KEY + CERTIFICATE},
        {"client_key": CERTIFICATE + KEY, "client_certificate": " "},
        {"client_key": CERTIFICATE + KEY, "client_certificate": CERTIFICATE + KEY},
    ],
    ids=["swapped", "both as the certificate", "both as the key", "both as both"],
)
def test_a_swapped_or_combined_key_and_certificate_are_sorted_out(tls):
    assert check(**tls) == check(**GOOD)
    assert "PRIVATE" not in check(**tls)["client_certificate"]


def test_a_chain_is_stored_with_the_clients_own_certificate_first():
    tls = client("acme", CLIENTS.create_child_ca())
    backwards = pem.joined(reversed(pem.read_blocks(tls["client_certificate"])))
    stored = check(client_certificate=backwards, client_key=tls["client_key"])
    own, _ = certificates.describe(stored["client_certificate"])
    assert (own.subject, stored) == ("acme", check(**tls))


@pytest.mark.parametrize(
    ("make", "form"),
    [
        (rsa_key, PrivateFormat.PKCS8),
        (rsa_key, PrivateFormat.TraditionalOpenSSL),
        (lambda: ec.generate_private_key(ec.SECP384R1()), PrivateFormat.TraditionalOpenSSL),
        (lambda: ec.generate_private_key(ec.SECP521R1()), PrivateFormat.PKCS8),
        (ed25519.Ed25519PrivateKey.generate, PrivateFormat.PKCS8),
    ],
)
def test_common_key_types_are_accepted(make, form):
    key = make()
    curve = "-----BEGIN EC PARAMETERS-----\nBgUrgQQAIg==\n-----END EC PARAMETERS-----\n"
    stored = check(client_certificate=certificate_for(key), client_key=curve + key_text(key, form))
    assert stored["client_key"] == key_text(key)


@pytest.mark.filterwarnings("ignore:DSA is deprecated")
@pytest.mark.parametrize(
    "make",
    [
        lambda: rsa_key(1024),
        lambda: ec.generate_private_key(ec.SECP256K1()),
        ed448.Ed448PrivateKey.generate,
        lambda: dsa.generate_private_key(1024),
    ],
)
def test_other_keys_are_refused(make):
    key = make()
    found = errors_of(client_certificate=certificate_for(key), client_key=key_text(key))
    assert "Use RSA of 2048 to 4096 bits" in found["client_key"]


@pytest.mark.slow
def test_the_largest_key_is_checked_quickly_and_a_larger_one_refused():
    key = rsa_key(4096)
    tls = {"client_certificate": certificate_for(key), "client_key": key_text(key)}
    began = time.thread_time()
    check(**tls)
    assert time.thread_time() - began < 0.05
    larger = errors_of(**tls | {"client_key": key_text(rsa_key(4104))})
    assert "kind or size" in larger["client_key"]


def test_an_rsa_key_with_a_wrong_digit_is_refused():
    lines = key_text(rsa_key()).split("\n")
    for at in range(8, len(lines) - 3):
        changed = [*lines[:at], lines[at].swapcase(), *lines[at + 1 :]]
        found = errors_of(
            client_certificate=certificate_for(rsa_key()), client_key="\n".join(changed)
        )
        assert "damaged" in found["client_key"]


@pytest.mark.parametrize("form", [PrivateFormat.PKCS8, PrivateFormat.TraditionalOpenSSL])
def test_a_key_with_a_passphrase_is_refused(form):
    locked = key_text(rsa_key(), form, serialization.BestAvailableEncryption(b"open sesame"))
    assert (
        "passphrase" in errors_of(client_certificate=CERTIFICATE, client_key=locked)["client_key"]
    )


@pytest.mark.parametrize(
    ("change", "member", "cause"),
    [
        ({"client_key": client()["client_key"]}, "client_key", "does not match the certificate"),
        ({"client_key": None}, "client_key", "is missing"),
        ({"client_certificate": None}, "client_certificate", "is missing"),
        ({"client_key": KEY + client()["client_key"]}, "client_key", "Give one private key"),
        ({"client_key": KEY[:-40]}, "client_key", "cut off"),
        ({"client_key": "client.key"}, "client_key", "not its name"),
        ({"client_key": KEY.replace("EC PRIVATE", "PUBLIC")}, "client_key", "BEGIN PUBLIC KEY"),
        ({"client_certificate": CERTIFICATE[40:]}, "client_certificate", "cut off"),
        ({"client_certificate": CERTIFICATE.replace("MII", "")}, "client_certificate", "damaged"),
        (
            {"client_certificate": CERTIFICATE.replace("CERTIFICATE", "CERTIFICATE REQUEST")},
            "client_certificate",
            "a signing request",
        ),
        (client(not_after=in_days(-1)), "client_certificate", f"expired on {in_days(-1):%F}"),
        (client(not_before=in_days(1)), "client_certificate", "not valid until"),
        ({"ca": CA + KEY}, "ca", "contains a private key"),
        ({"ca": CA * 200}, "ca", "over 64 KiB"),
        ({"ca": "".join(client()["client_certificate"] for _ in range(21))}, "ca", "at most 20"),
        ({"ca": client(not_after=in_days(-1))["client_certificate"]}, "ca", "expired"),
    ],
)
def test_each_error_names_its_member(change, member, cause):
    found = errors_of(**GOOD | change)
    assert list(found) == [member]
    assert cause in found[member]


def test_all_errors_are_reported_together():
    found = errors_of(client_certificate="a", client_key="b", ca="c")
    assert list(found) == ["client_certificate", "client_key", "ca"]


def test_tls_expires_with_the_client_certificate_or_the_last_ca():
    def days_left(client_days, *ca_days):
        ca_certificates = "".join(certificate_for(rsa_key(), days=days) for days in ca_days)
        tls = check(**client(not_after=in_days(client_days)), ca=ca_certificates)
        return round((certificates.first_expiry(tls).at - system_clock()) / 86_400_000)

    assert [days_left(9), days_left(9, 20), days_left(9, -1, 3, 5)] == [9, 9, 5]


def test_pathological_text_is_rejected_quickly():
    began = time.thread_time()
    for piece in ("-----BEGIN A-----", "-", "-----BEGIN A-----" + "a-" * 1000, "\\"):
        assert errors_of(ca=piece * (pem.MAX_LENGTH // len(piece)))
    assert time.thread_time() - began < 0.2


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=150)
@given(
    st.sampled_from(list(GOOD)), st.integers(0, 900), st.characters(codec="utf-8") | st.just("A")
)
@pytest.mark.slow
def test_damaged_pem_is_either_rejected_or_usable(member, at, character):
    damaged = GOOD[member][:at] + character + GOOD[member][at + 1 :]
    try:
        stored = check(**GOOD | {member: damaged})
    except Invalid:
        return
    assert check(**stored) == stored
    assert certificates.summarize({"client_certificate": stored["client_certificate"]})
