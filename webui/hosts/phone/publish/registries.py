"""Fetches pinned packages from the user's npm and pip registries, once, and checks their hashes."""

import hashlib
import http.client
import os
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import urlsplit

from .errors import BuildError, FetchError
from .pins import PYTHON_VERSION, WHEEL_PLATFORMS, Pin

_PUBLIC_NPM = "https://registry.npmjs.org"
_TIMEOUT_SECONDS = 120
_TRIES = 3


class Downloads:
    """A folder of checked packages, each named by its hash."""

    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self._folder = folder
        self._report = report
        folder.mkdir(parents=True, exist_ok=True)

    def npm_package(self, pin: Pin) -> Path:
        if not self._has(pin):
            self._report(f"Fetching {pin} from npm")
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                _download_tarball(pin, Path(scratch, "package"))
                self._keep(pin, Path(scratch, "package"))
        return self._folder / pin.sha256

    def wheels(self, pins: Iterable[Pin]) -> dict[Pin, Path]:
        paths = {pin: self._folder / pin.sha256 for pin in pins}
        if missing := [pin for pin in paths if not self._has(pin)]:
            self._report(f"Fetching {', '.join(map(str, missing))} with pip")
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                _download_wheels(missing, Path(scratch))
                found = {path.name.partition("-")[0].lower(): path for path in Path(scratch).iterdir()}
                for pin in missing:
                    self._keep(pin, found[pin.name])
        return paths

    def _has(self, pin: Pin) -> bool:
        path = self._folder / pin.sha256
        return path.is_file() and _sha256(path) == pin.sha256

    def _keep(self, pin: Pin, download: Path) -> None:
        if (found := _sha256(download)) != pin.sha256:
            raise BuildError(
                f"The registry sent a different {pin} from the pinned one: its SHA-256 is {found}, "
                f"not {pin.sha256}. It was not used."
            )
        download.replace(self._folder / pin.sha256)


def npm_settings() -> dict[str, str]:
    """npm's settings in its own order: the environment, then the project's file, then the user's."""
    prefix = "npm_config_"
    environment = {
        name.lower().removeprefix(prefix): value
        for name, value in os.environ.items()
        if name.lower().startswith(prefix) and value
    }
    settings: dict[str, str] = {}
    user_file = environment.get("userconfig", Path.home() / ".npmrc")
    for file in filter(None, (environment.get("globalconfig"), user_file, ".npmrc")):
        if Path(file).is_file():
            for line in Path(file).read_text(encoding="utf-8", errors="replace").splitlines():
                name, equals, value = os.path.expandvars(line).partition("=")
                if equals and not name.lstrip().startswith(("#", ";")):
                    settings[name.strip()] = value.strip().strip("\"'")
    return settings | environment


def _download_tarball(pin: Pin, target: Path) -> None:
    settings = npm_settings()
    scope, _, name = pin.name.rpartition("/")
    registry = (settings.get(f"{scope}:registry") or settings.get("registry") or _PUBLIC_NPM).rstrip("/")
    failure: Exception | None = None
    for _ in range(_TRIES):
        try:
            request = urllib.request.Request(f"{registry}/{pin.name}/-/{name}-{pin.version}.tgz")
            if token := settings.get(f"{registry.partition(':')[2]}/:_authToken"):
                request.add_unredirected_header("Authorization", f"Bearer {token}")
            with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as answer:
                target.write_bytes(answer.read())
            return
        except (OSError, ValueError, http.client.HTTPException) as error:
            failure = error
    raise FetchError(
        f"Cannot fetch {pin} from the npm registry at {urlsplit(registry).hostname} ({failure}). "
        "Check the network, or name another registry in npm_config_registry."
    )


def _download_wheels(pins: list[Pin], folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-input", "--no-deps"]
    command += ["--only-binary=:all:", f"--python-version={PYTHON_VERSION}", f"--dest={folder}"]
    command += [f"--platform={platform}" for platform in WHEEL_PLATFORMS]
    command += [f"{pin.name}=={pin.version}" for pin in pins]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        lines = done.stderr.strip().splitlines()
        cause = next((line for line in reversed(lines) if line.startswith("ERROR")), "".join(lines[-1:]))
        raise FetchError(f"pip cannot fetch the app's libraries. {cause}")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
