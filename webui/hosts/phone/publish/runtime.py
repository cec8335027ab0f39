"""Cuts Pyodide, ONNX Runtime Web, OpenCV.js and the Python libraries down to what the app loads."""

import hashlib
import io
import json
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from . import pins
from .packs import Files, pack
from .registries import Downloads

SITE_PACKAGES = f"lib/python{pins.PYTHON_VERSION}/site-packages"

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_LOCK = "pyodide-lock.json"
_ONNX_SCRIPT = "ort.wasm.bundle.min.mjs"
_ONNX_FILES = (_ONNX_SCRIPT, "ort-wasm-simd-threaded.wasm")
_UNUSED_FOLDERS = frozenset({"tests", "f2py", "_pyinstaller", "_examples", "debug"})
_EMBEDDED_WASM = re.compile(r"binaryDecode\('((?:[^'\\]|\\.)*+)'\)", re.DOTALL)
# The memory section, with a first size of 128 MB and of 16 MB. Both grow to 1 GB.
_LARGE_HEAP, _SMALL_HEAP = bytes.fromhex("050701018010808001"), bytes.fromhex("050701018002808001")
# In pages of 64 kB. Shared memory is reserved whole, and iOS 17 refuses 4 GB of it.
_LARGE_LIMIT, _SMALL_LIMIT = b"maximum:65536,shared", b"maximum:16384,shared"


def runtime_files(cache: Path, report: Callable[[str], None]) -> Files:
    """The files under runtime/ and licences/. They are kept in `cache` until a pin or this recipe changes."""
    recipe = b"".join(
        Path(__file__).with_name(name).read_bytes() for name in ("pins.py", "packs.py", "runtime.py")
    )
    kept = cache / f"runtime-{hashlib.sha256(recipe).hexdigest()[:12]}.zip"
    try:
        return _unzipped(kept.read_bytes())
    except (OSError, zipfile.BadZipFile):
        files = _assemble(Downloads(cache / "downloads", report))
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        with zipfile.ZipFile(Path(scratch, kept.name), "w") as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        Path(scratch, kept.name).replace(kept)
    return files


def _assemble(downloads: Downloads) -> Files:
    pyodide = _untarred(downloads.npm_package(pins.PYODIDE), *_PYODIDE_FILES, _LOCK, "python_stdlib.zip")
    onnx = _untarred(downloads.npm_package(pins.ONNX_RUNTIME), *(f"dist/{name}" for name in _ONNX_FILES))
    opencv = _untarred(downloads.npm_package(pins.OPENCV), "dist/opencv.js", "LICENSE")
    files = {f"runtime/{name}": pyodide[name] for name in _PYODIDE_FILES}
    files[f"runtime/{_LOCK}"] = json.dumps({**json.loads(pyodide[_LOCK]), "packages": {}}).encode()
    files |= {f"runtime/{name}": onnx[f"dist/{name}"] for name in _ONNX_FILES}
    files[f"runtime/{_ONNX_SCRIPT}"] = _with_less_memory(onnx[f"dist/{_ONNX_SCRIPT}"])
    files["runtime/opencv.js"], files["runtime/opencv.wasm"] = _split_opencv(opencv["dist/opencv.js"])
    files["licences/opencv-js.txt"] = opencv["LICENSE"]

    python = {f"stdlib/{path}": data for path, data in _unzipped(pyodide["python_stdlib.zip"]).items()}
    numpy: Files = {}
    for pin, wheel in downloads.wheels(pins.WHEELS).items():
        content = _unzipped(wheel.read_bytes())
        files[f"licences/{pin.name}.txt"] = _licences_of(content)
        (numpy if pin == pins.NUMPY else python).update(
            {f"{SITE_PACKAGES}/{path}": data for path, data in content.items() if _is_loaded(path)}
        )
    return files | {"runtime/python.pack": pack(python), "runtime/numpy.pack": pack(numpy)}


def _with_less_memory(script: bytes) -> bytes:
    assert script.count(_LARGE_LIMIT) == 1
    return b"// Changed by Pipsight: it reserves 1 GB.\n" + script.replace(_LARGE_LIMIT, _SMALL_LIMIT)


def _split_opencv(script: bytes) -> tuple[bytes, bytes]:
    """The script, and the WebAssembly that it holds as a string, which a phone would keep in memory twice."""
    text = script.decode()
    found = _EMBEDDED_WASM.search(text)
    assert found, "The pinned OpenCV.js holds its WebAssembly in one string."
    escapes = {"n": "\n", "r": "\r"}
    wasm = re.sub(r"\\(.)", lambda escape: escapes.get(escape[1], escape[1]), found[1]).encode("latin-1")
    assert wasm.count(_LARGE_HEAP) == 1
    notice = "// Changed by Pipsight: the WebAssembly is in opencv.wasm, and starts with a smaller heap.\n"
    rest = f"{notice}{text[: found.start()]}null{text[found.end() :]}"
    rest = rest.replace("return cv(Module);", "return cv(globalThis.openCvSettings);")
    return rest.encode(), wasm.replace(_LARGE_HEAP, _SMALL_HEAP)


def _is_loaded(name: str) -> bool:
    path = PurePosixPath(name)
    # Werkzeug imports its debugger only for a server of its own.
    return path.suffix in (".py", ".so") and not _UNUSED_FOLDERS.intersection(path.parts)


def _licences_of(wheel: Files) -> bytes:
    texts = (
        path.encode() + b"\n\n" + content
        for path, content in wheel.items()
        if re.search(r"\.dist-info/(licenses/|LICENSE)", path)
    )
    return b"\n\n".join(texts)


def _untarred(package: Path, *names: str) -> Files:
    files = {}
    with tarfile.open(package, "r|gz") as archive:
        for member in archive:
            name = member.name.removeprefix("package/")
            if name in names and (content := archive.extractfile(member)):
                files[name] = content.read()
    return files


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {each.filename: archive.read(each) for each in archive.infolist() if not each.is_dir()}
