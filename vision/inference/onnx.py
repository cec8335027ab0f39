"""Runs one ONNX file in the native ONNX Runtime."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipsight.vision.inference import BadModel, run_now

# ONNX Runtime reads this once, as it is imported, and otherwise sends telemetry.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

try:
    import onnxruntime
except ImportError as error:
    if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError):
        raise BadModel(
            "Reading dice needs the Microsoft Visual C++ Redistributable. Install it from "
            f"https://aka.ms/vs/17/release/vc_redist.x64.exe and start Pipsight again. The cause: {error}"
        ) from error
    raise


class OnnxNetwork:
    def __init__(self, path: Path, outputs: int, **sample: NDArray[Any]) -> None:
        """`sample` holds the inputs for a trial run. Its pixels may be left out."""
        options = onnxruntime.SessionOptions()
        # The networks are small: more threads cost CPU time, and photos are read side by side anyway.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Pictures come in every shape, and a plan kept for each would grow without end.
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        try:
            weights = path.read_bytes()
        except OSError as error:
            raise BadModel(
                f"{path} cannot be opened ({error.strerror}). "
                "A model folder holds finder.onnx, reader.onnx and faces.onnx."
            ) from error
        try:
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
            fits = (
                run_now(self(**{"pixels": np.zeros((1, 64, 64, 3), np.uint8)} | sample)).shape[1] >= outputs
            )
        except Exception:  # ONNX Runtime's errors share no narrower base.
            fits = False
        if not fits:
            raise BadModel(f"{path} is damaged, or is not a Pipsight model.")

    async def __call__(self, pixels: NDArray[Any], **more: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(self._session.run(None, {"pixels": pixels, **more})[0])
