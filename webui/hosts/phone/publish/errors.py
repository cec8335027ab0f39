"""Why a build stops."""


class BuildError(Exception):
    """The app cannot be built. The message names the cause."""


class FetchError(BuildError):
    """A part of the runtime cannot be had from its registry."""
