"""How a route reaches the service."""

from flask import Flask, current_app

from pipsight.service.services import Services

EXTENSION = "pipsight"


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions[EXTENSION]
    return found
