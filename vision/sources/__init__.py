"""Cameras, streams and video files."""

from .capture import BadSource, Frame, Outage, without_secrets
from .opening import Source, ask_for_camera, open_source

__all__ = ["BadSource", "Frame", "Outage", "Source", "ask_for_camera", "open_source", "without_secrets"]
