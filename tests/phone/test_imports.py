"""What the phone's Python may import and call. These need no browser."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import cv2

from pipsight.webui.hosts.phone import opencv

CHECKOUT = Path(__file__).resolve().parents[2]

# Video files and devices, drawing for the command line, and the decoders that the browser stands in for.
NOT_ON_THE_PHONE = (
    "vision/sources/",
    "vision/evaluate/",
    "vision/load/decode.py",
)
# The preview of a camera that a server watches. The phone's page shows its own video.
ONLY_ON_A_SERVER = {"imencode", "IMWRITE_JPEG_QUALITY"}

_IMPORT_WITHOUT = """
import importlib, sys, types
for name in sys.argv[2:]:
    sys.modules[name] = None
if "cv2" not in sys.modules:
    sys.modules["cv2"] = importlib.import_module("pipsight.webui.hosts.phone.opencv")
    sys.modules["cv2.typing"] = types.SimpleNamespace(MatLike=object)
exec(sys.argv[1])
"""
MISSING_THERE = (
    "PIL",
    "onnxruntime",
    "ifaddr",
    "rich",
    "platformdirs",
    "pipsight.cli",
    "pipsight.webui.hosts.server",
)


def runs_without(code, *modules):
    done = subprocess.run(
        [sys.executable, "-P", "-c", _IMPORT_WITHOUT, code, *modules], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def uses_of_cv2():
    for folder in ("vision", "service", "webui/routes"):
        for path in (CHECKOUT / folder).rglob("*.py"):
            if not path.relative_to(CHECKOUT).as_posix().startswith(NOT_ON_THE_PHONE):
                for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                    attribute = node.func if isinstance(node, ast.Call) else node
                    if isinstance(attribute, ast.Attribute) and ast.unparse(attribute.value) == "cv2":
                        yield attribute.attr, node


def test_the_app_starts_without_numpy():
    runs_without("import pipsight.webui.hosts.phone.gateway", *MISSING_THERE, "numpy", "cv2", "segno")


def test_the_reader_and_the_watcher_need_only_what_the_phone_has():
    code = (
        "import pipsight.webui.hosts.phone.vision; from pipsight.vision import Reader, watch; watch.Watcher"
    )
    runs_without(code, *MISSING_THERE)


def test_the_stand_in_for_cv2_takes_every_call_that_is_made():
    uses = [(name, node) for name, node in uses_of_cv2() if name not in {*ONLY_ON_A_SERVER, "typing"}]
    assert {name for name, _ in uses} >= {"resize", "INTER_AREA"}
    assert {name for name, _ in uses if not hasattr(opencv, name)} == set()
    for name, node in uses:
        if isinstance(node, ast.Call):
            inspect.signature(getattr(opencv, name)).bind(
                *node.args, **{each.arg: each for each in node.keywords}
            )


def test_the_stand_ins_constants_are_opencvs():
    constants = {name: value for name, value in vars(opencv).items() if name.isupper() and name[0] != "_"}
    assert constants == {name: getattr(cv2, name) for name in constants}
