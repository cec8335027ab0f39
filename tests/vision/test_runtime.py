"""What is said when ONNX Runtime itself cannot be loaded."""

import sys

import pytest

from pipsight.vision import BadModel, Reader


def test_windows_without_the_visual_cpp_runtime_is_told_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed while importing it')")
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("onnxruntime", "pipsight.vision.inference.onnx"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(BadModel, match=r"Visual C\+\+ Redistributable.*DLL load failed"):
        Reader()
