import encodings
import gzip
import pkgutil
import random
import zlib

import pytest

from hookwell.domain.http.responses import Response
from hookwell.domain.times import MAX_DURATION, MINUTE, SECOND, parse_instant

NOW = parse_instant("2027-03-07T08:00:00Z", "now")


def response(*headers, body=b""):
    return Response(429, "\r\n".join(["HTTP/1.1 429 X", *headers, "", ""]).encode("latin-1"), body)


def text_in(charset, body):
    return response(f"Content-Type: text/plain; charset={charset}", body=body).text()


@pytest.mark.parametrize(
    ("value", "wait"),
    [
        ("120", 2 * MINUTE),
        ("\t007  ", 7 * SECOND),
        pytest.param("9" * 5000, MAX_DURATION, id="huge"),
        ("Sun, 07 Mar 2027 08:10:00 GMT", 10 * MINUTE),
        ("Sunday, 07-Mar-27 08:10:00 GMT", 10 * MINUTE),
        ("Sun Mar  7 08:10:00 2027", 10 * MINUTE),
        ("Sun, 07 Mar 2027 07:00:00 GMT", 0),
    ],
)
def test_retry_after_is_seconds_or_an_http_date(value, wait):
    assert response(f"retry-AFTER:{value}").retry_after(NOW) == wait


@pytest.mark.parametrize(
    "value",
    [
        *("5000ms", "1.5", "-5", "+5", "5, 5", "1e3", "1_000", "0x10", "5 s", "²", "inf", ""),
        "2027-03-07T08:10:00Z",
        "20270308 08:10",
        "7 Mar 2027 08:10:00 GMT",
        "Sun, 07 Mar 2027 08:10 GMT",
        "Sun, 07 Mar 2027 08:10:00 PST",
        "Sun, 07 Mar 2027 08:10:00 +0000",
        "Sun, 07 Mar 2027 08:10:00 GMT or so",
        "Sun, 07 Mar 0028 08:10:00 GMT",
        "Wed, 31 Feb 2028 08:10:00 GMT",
        "Sun, 07 Mar 2027 25:10:00 GMT",
    ],
)
def test_retry_after_in_any_other_form_is_ignored(value):
    assert response(f"Retry-After: {value}").retry_after(NOW) is None


def test_retry_after_given_twice_counts_only_if_both_agree():
    assert response("Retry-After: 5", "Retry-After: 5").retry_after(NOW) == 5 * SECOND
    assert response("Retry-After: 5", "Retry-After: 6").retry_after(NOW) is None
    assert response("X-Retry-After: 5").retry_after(NOW) is None


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        ("ISO-8859-1", "latin-1", "ungültig"),
        ('"iso-8859-15"; format=flowed', "iso8859-15", "5 €"),
        ("ISO-8859-1", "cp1252", "“5 €”"),
        ("Windows-31J", "cp932", "①不正"),
        ("Windows-1251", "cp1251", "ошибка"),
        ("windows-874", "cp874", "ผิด"),
        ("KOI8-U", "koi8-u", "помилка"),
        ("Shift_JIS", "shift_jis", "不正"),
        ("ISO-2022-JP", "iso2022_jp", "不正"),
        ("gb2312", "gb2312", "错误"),
        ("utf-16", "utf-16", "Жук"),
        ("us-ascii", "utf-8", "Жук"),
        ("no-such-charset", "utf-8", "Жук"),
    ],
)
def test_a_body_is_read_in_its_declared_charset(charset, codec, text):
    assert text_in(charset, text.encode(codec)) == text


@pytest.mark.parametrize(
    "codec",
    ["unicode_escape", "raw_unicode_escape", "idna", "punycode", "rot13", "hex", "utf-7", "zlib"],
)
def test_a_codec_that_is_not_a_charset_is_not_used(codec):
    body = r"xn--bcher-kva \ud800 +2AA- abc"
    assert text_in(codec, body.encode()) == body


@pytest.mark.parametrize("charset", ["utf-8", "utf-16-le", "gb18030", "euc-jp", "shift_jis"])
def test_shortening_a_body_leaves_no_broken_character(charset):
    for lead in range(4):
        whole = "x" * lead + ("😀" if charset.startswith(("utf", "gb")) else "語") * 600
        text = text_in(charset, whole.encode(charset))
        assert whole.startswith(text)
        assert 1020 < len(text.encode(charset)) <= 1024


def test_any_charset_and_any_bytes_give_text_that_a_database_accepts():
    chance = random.Random(1)
    bodies = [b"\0\0\0\0", b"\0\xd8\0\0", b"\xd8\0", b"\x1b.J\x1bNA", b"\x1b$" + b"(" * 20]
    bodies += [chance.randbytes(1100) for _ in range(5)]
    for module in pkgutil.iter_modules(encodings.__path__):
        for body in bodies:
            assert b"\0" not in text_in(module.name, body).encode(), module.name


@pytest.mark.parametrize(
    ("coding", "body", "text"),
    [
        ("GZIP", gzip.compress(b"no such route"), "no such route"),
        ("gzip", gzip.compress(b"x" * 1_000_000)[:500], "x" * 1024),
        ("deflate", zlib.compress(b"no such route"), "no such route"),
        ("gzip", b"not packed after all", "not packed after all"),
        ("br", b"\x0b\x01\x80no\x03", "(compressed with br)"),
    ],
    ids=["gzip", "long gzip", "deflate", "false gzip", "brotli"],
)
def test_a_compressed_body_is_not_stored_as_noise(coding, body, text):
    assert response(f"Content-Encoding: {coding}", body=body).text() == text
