"""An event's data as the engine sees it: fields and elements, and nothing of Python.

Where a field is missing, the engine falls back on the attribute of that name. With plain dicts and
lists, `data.items` would be a method instead of undefined, and `data.clear()` would work.
"""

from typing import Any

import msgspec

_encode = msgspec.json.Encoder().encode


class _Sealed:
    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        if name.startswith("_"):  # which the engine never asks for on a template's behalf
            return object.__getattribute__(self, name)
        raise AttributeError(name)

    def __str__(self) -> str:
        return _encode(self).decode()


class _Array(_Sealed, list[Any]):
    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        value = list.__getitem__(self, index)
        if type(value) in _SEALED:
            value = self[index] = sealed(value)
        return value

    def __iter__(self) -> Any:
        return map(self.__getitem__, range(len(self)))


class _Object(_Sealed, dict[str, Any]):
    _lacked_items = False

    def __getitem__(self, name: str) -> Any:
        value = dict.__getitem__(self, name)
        if type(value) in _SEALED:
            value = self[name] = sealed(value)
        return value

    def __missing__(self, name: str) -> Any:
        self._lacked_items = name == "items"
        raise KeyError(name)

    def __getattr__(self, name: str) -> Any:
        # The engine knows a mapping by this attribute. Right after the field of that name was
        # found missing, it is asking for the field instead.
        is_a_field, self._lacked_items = self._lacked_items, False
        if name != "items" or is_a_field:
            raise AttributeError(name)


_SEALED: dict[type, type] = {dict: _Object, list: _Array}


def sealed(value: Any) -> Any:
    """What it contains is sealed when it is first read."""
    kind = _SEALED.get(type(value))
    return value if kind is None else kind(value)
