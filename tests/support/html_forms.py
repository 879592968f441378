"""Parses a page to find what a browser would send for its forms, and where its links lead."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Form:
    method: str
    action: str
    values: dict = field(default_factory=dict)  # a list for each name
    buttons: dict = field(default_factory=dict)  # by text, the value that each adds


class Controls(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.forms, self.links, self.invalid = [], {}, []
        self._open, self._text, self._select = None, "", None
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if "aria-invalid" in given:
            self.invalid.append(given["name"])
        if tag == "form":
            self.forms.append(Form(given.get("method", "get"), given["action"]))
        elif tag in ("a", "button", "textarea"):
            self._open, self._text = given, ""
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and self._select:
            if "selected" in given or self._select not in self.forms[-1].values:
                self.forms[-1].values[self._select] = [given["value"]]
        elif tag == "input" and "name" in given:
            is_off = given.get("type") in ("checkbox", "radio") and "checked" not in given
            if not is_off:
                self._add(given["name"], given.get("value", ""))

    def handle_data(self, data):
        self._text += data

    def handle_endtag(self, tag):
        given, label = self._open, " ".join(self._text.split())
        if tag == "a":
            self.links.setdefault(label, given["href"])
        elif tag == "textarea":
            self._add(given["name"], self._text.removeprefix("\n").replace("\n", "\r\n"))
        elif tag == "button" and given.get("type") != "button":
            self.forms[-1].buttons[label] = (
                {given["name"]: given["value"]} if "name" in given else {}
            )
        elif tag == "select":
            self._select = None

    def _add(self, name, value):
        self.forms[-1].values.setdefault(name, []).append(value)
