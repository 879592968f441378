"""An event's data as the engine sees it: fields and elements, and nothing of Python.

Where a field is missing, the engine falls back on the attribute of that name, unless it begins with
an underscore. With plain dicts and lists, `data.items` would be a method instead of undefined, and
`data.clear()` would work.
"""

from typing import Any

import msgspec

_encode = msgspec.json.Encoder().encode


def _as_json(value: object) -> str:
    return _encode(value).decode()


def _absent(value: object) -> None:
    raise AttributeError


class _Array(list[Any]):
    __slots__ = ()
    __str__ = _as_json

    def __getitem__(self, index: Any) -> Any:
        value = list.__getitem__(self, index)
        if type(value) in _SEALED:
            value = self[index] = sealed(value)
        return value

    def __iter__(self) -> Any:
        return map(self.__getitem__, range(len(self)))


class _Object(dict[str, Any]):
    __str__ = _as_json
    _lacks_items = False

    def __getitem__(self, name: str) -> Any:
        value = dict.__getitem__(self, name)
        if type(value) in _SEALED:
            value = self[name] = sealed(value)
        return value

    def __missing__(self, name: str) -> Any:
        self._lacks_items = name == "items"
        raise KeyError(name)

    @property
    def items(self) -> Any:
        # The engine knows a mapping by this attribute. Right after the field of that name was
        # found missing, it is asking for the field instead.
        if self._lacks_items:
            self._lacks_items = False
            raise AttributeError


_SEALED: dict[type, type] = {dict: _Object, list: _Array}
for _plain, _sealed in _SEALED.items():
    for _name in dir(_plain):
        if not _name.startswith("_") and _name not in vars(_sealed):
            setattr(_sealed, _name, property(_absent))


def sealed(value: Any) -> Any:
    """What it contains is sealed when it is first read."""
    kind = _SEALED.get(type(value))
    return value if kind is None else kind(value)
