"""Writes networks as ONNX files, and reads their weights back."""

import warnings
import zlib
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import nn

from pipsight.vision.classify.crops import CROP_SIDE, FACE_SIDE
from pipsight.vision.classify.embedding import FINGERPRINT_BYTES

from .networks import ClassifierNet, DetectorNet, FaceNet, Layer, Network, folded


def export(network: nn.Module, path: Path) -> None:
    side = FACE_SIDE if isinstance(network, FaceNet) else CROP_SIDE
    inputs = {"pixels": torch.zeros(1, side, side, 3, dtype=torch.uint8)}
    network = folded(network)
    for layer in network.modules():
        if isinstance(layer, Layer):
            # The further digits hardly move a reading, and would make the download half as large again.
            layer.conv.weight.data = layer.conv.weight.data.half().float()
    if isinstance(network, ClassifierNet):
        # Embeddings from different weights must not be compared.
        weights = b"".join(each.detach().numpy().tobytes() for each in network.parameters())
        network.fingerprint = zlib.crc32(weights) % 256**FINGERPRINT_BYTES
        inputs["upward"] = torch.zeros(1, 3)
    free = {1: "height", 2: "width"} if isinstance(network, DetectorNet) else {0: "crops"}
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".new")
    with warnings.catch_warnings():
        # The older exporter keeps the weights' names, which `restored` needs.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            tuple(inputs.values()),
            str(unfinished),
            input_names=list(inputs),
            output_names=["output"],
            dynamic_axes=dict.fromkeys(inputs, free),
            opset_version=17,
            dynamo=False,
        )
    unfinished.replace(path)


def restored(network: Network, path: Path) -> Network:
    """A folded network with an exported one's weights. An older file may lack some heads."""
    network = folded(network)
    weights = {
        each.name: torch.tensor(numpy_helper.to_array(each)) for each in onnx.load(path).graph.initializer
    }
    absent = network.load_state_dict(weights, strict=False).missing_keys
    missing = [name for name in absent if not name.startswith(("embedding.", "side"))]
    if missing:
        raise ValueError(f"{path} is not one of these networks: it lacks {missing[0]}.")
    return network.requires_grad_()
