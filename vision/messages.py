"""Hints and errors for players. They are English, and keep what a catalogue needs to translate them."""

from collections.abc import Mapping
from typing import Protocol


class Catalogue(Protocol):
    def template(self, english: str) -> str: ...


class Message(str):
    template: str
    values: Mapping[str, object]

    def translated(self, catalogue: Catalogue) -> str:
        values = {
            gap: value.translated(catalogue) if isinstance(value, Message) else value
            for gap, value in self.values.items()
        }
        return catalogue.template(self.template).format_map(values)

    def __str__(self) -> str:
        return self


def tr(template: str, /, **values: object) -> Message:
    """`tr("The limit is {most} MB.", most=200)`"""
    message = Message(template.format_map(values))
    message.template, message.values = template, values
    return message
