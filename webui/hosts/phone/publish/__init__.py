"""Writes the phone app as a folder of static files."""

import hashlib
import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from pipsight.scoring.advice.shipping import ship_tables

from . import catalogues, icons, pins
from .errors import BuildError, FetchError
from .networks import without_cast
from .packs import Files, pack
from .runtime import SITE_PACKAGES, runtime_files

__all__ = ["BuildError", "Built", "FetchError", "build_app"]

RELEASE_FILE = "release.json"

_PHONE = Path(__file__).parents[1]
_PACKAGES = ("scoring", "service", "vision", "webui", "models")
_LEFT_OUT = (
    "webui/hosts/server/",
    "webui/hosts/phone/publish/",
    "webui/hosts/phone/web/",
    "webui/hosts/phone/licences/",
    "models/training/",
)
# Pyodide turns bytecode files off, and this runs before it imports anything of size.
_KEEP_BYTECODE = b"import sys\nsys.dont_write_bytecode = False\n"


@dataclass(frozen=True)
class Built:
    version: str
    file_count: int
    size: int


def build_app(folder: Path, cache: Path, report: Callable[[str], None] = lambda line: None) -> Built:
    """Write the app into `folder`, in place of any earlier build there. Raises `BuildError`."""
    try:
        earlier = _earlier_build(folder)
        files = runtime_files(cache / "phone", report) | _own_files(cache, report)
        files["licences/index.txt"] = _credits()
        listed = {
            path: {"sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}
            for path, content in sorted(files.items())
        }
        version = hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:12]
        # GitHub Pages would otherwise leave out names that begin with an underscore.
        files[".nojekyll"] = b""
        # Last, so that a phone never hears of a release whose files are not all there.
        files[RELEASE_FILE] = json.dumps({"app": "pipsight", "version": version, "files": listed}).encode()
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        for path in earlier - files.keys():
            if (folder / path).resolve().is_relative_to(folder.resolve()):
                (folder / path).unlink(missing_ok=True)
    except OSError as error:
        raise BuildError(f"Cannot write {error.filename or folder}: {error.strerror}.") from error
    return Built(version, len(files), sum(map(len, files.values())))


def _earlier_build(folder: Path) -> set[str]:
    """The paths of the build that is there now. Someone else's site is never overwritten."""
    if folder.is_file():
        raise BuildError(f"{folder} is a file. Name a folder for the app.")
    try:
        release = json.loads((folder / RELEASE_FILE).read_bytes())
        if release["app"] == "pipsight":
            return set(release["files"])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    cut_short = (folder / "runtime" / "python.pack").exists()
    if not cut_short and any((folder / name).exists() for name in ("index.html", "sw.js", RELEASE_FILE)):
        raise BuildError(
            f"{folder} holds another site, which was left as it is. Name a folder for the app alone."
        )
    return set()


def _own_files(cache: Path, report: Callable[[str], None]) -> Files:
    source: Files = {}
    for name in _PACKAGES:
        source |= _read_tree(Path(str(resources.files(f"pipsight.{name}"))), f"{name}/")
    source = {
        path: content
        for path, content in source.items()
        if not path.startswith(_LEFT_OUT) and not path.endswith(".po")
    } | catalogues.for_python()

    files = {path: without_cast(source.pop(path)) for path in list(source) if path.endswith(".onnx")}
    files |= {
        f"app/{path.removeprefix('webui/')}": content
        for path, content in source.items()
        if path.startswith("webui/static/")
    }
    files |= _read_tree(_PHONE / "web", "") | _read_tree(_PHONE / "licences", "licences/")
    files |= catalogues.for_scripts()
    files |= {f"icons/{side}.png": icons.icon(side) for side in icons.SIDES}

    # The browser fetches static files itself. Python only asks which there are.
    source |= {path: b"" for path in source if path.startswith("webui/static/")}
    python = {f"{SITE_PACKAGES}/pipsight/{path}": content for path, content in source.items()}
    python[f"{SITE_PACKAGES}/sitecustomize.py"] = _KEEP_BYTECODE
    python[f"{SITE_PACKAGES}/cv2/__init__.py"] = b"from pipsight.webui.hosts.phone.opencv import *\n"
    python[f"{SITE_PACKAGES}/cv2/typing.py"] = b"from numpy import ndarray as MatLike\n"
    files["pipsight.pack"] = pack(python)

    report("Computing the tables of advice")
    with tempfile.TemporaryDirectory() as scratch:
        ship_tables(Path(scratch), cache=cache)
        files["tables.pack"] = pack(_read_tree(Path(scratch), "tables/"))
    return files


def _read_tree(folder: Path, prefix: str) -> Files:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        prefix + path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts) and not path.match("*.d.ts")
    }


def _credits() -> bytes:
    lines = [
        "Pipsight (pipsight.txt) runs on the software below. Each licence is in this folder.",
        "",
        f"{pins.PYODIDE} (pyodide.txt), unchanged. Its source is at https://github.com/pyodide/pyodide.",
        f"Python {pins.PYTHON_VERSION} (python.txt), as Pyodide builds it.",
        f"{pins.ONNX_RUNTIME} (onnxruntime-web.txt), given a smaller limit on its memory.",
        f"{pins.OPENCV} (opencv-js.txt), with its WebAssembly moved to a file and given a smaller heap.",
        *(f"{pin} ({pin.name}.txt)." for pin in pins.WHEELS),
        "",
        "The licences of the pages' libraries are beside them, in ../app/static/vendor.",
    ]
    return "\n".join(lines).encode() + b"\n"
