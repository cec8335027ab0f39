"""Runs in the worker that builds tables of advice."""

from pipsight.scoring.advice.tables import fill_order

from .bridge import JsBytes


def build(order: JsBytes) -> bytes:
    return fill_order(order.to_bytes())
