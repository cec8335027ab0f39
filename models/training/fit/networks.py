"""The three networks. All take bytes as OpenCV holds them: batch, row, column, blue-green-red."""

import copy
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

Network = TypeVar("Network", bound=nn.Module)

_FILTER_LENGTH = 1.6
"""About where training's steps and its weight decay balance."""
_RULED_OUT = 3.0
"""The log odds against a value that shows on a side, or lies opposite one. Some sets are misnumbered."""


class Layer(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
        self.norm: nn.Module = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor, skipped: Tensor | None = None) -> Tensor:
        x = self.norm(self.conv(x))
        return functional.relu(x if skipped is None else x + skipped, inplace=True)


class Stage(nn.Module):
    """Halves the resolution, then refines."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.down, self.first, self.second = (
            Layer(inputs, outputs, 2),
            Layer(outputs, outputs),
            Layer(outputs, outputs),
        )

    def forward(self, x: Tensor) -> Tensor:
        x = self.down(x)
        refined: Tensor = self.second(self.first(x), x)
        return refined


class DetectorNet(nn.Module):
    """For each cell of 4 by 4 pixels: the logit of a die's centre, its offset, and its log size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(3, 16, 2), Layer(16, 32, 2), Layer(32, 48, 2))
        self.middle = Layer(48, 48)
        self.coarse = Stage(48, 80)
        self.lateral = nn.Conv2d(80, 48, 1)
        self.merge = Layer(48, 48)
        self.head = nn.Conv2d(48, 5 * 4, 1)
        self.head.weight.data *= 0.1
        assert self.head.bias is not None
        self.head.bias.data[:4] = -4

    def forward(self, pixels: Tensor) -> Tensor:
        x = self.fine((pixels.permute(0, 3, 1, 2).float() - 114) * (1 / 64))
        x = self.middle(x, x)
        context = functional.interpolate(self.lateral(self.coarse(x)), scale_factor=2.0)
        return functional.pixel_shuffle(self.head(self.merge(x + context)), 2)


class _CropNet(nn.Module):
    """The layers that the classifier hands down to the face network."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(3, 24, 2), Stage(24, 48))
        self.middle = Stage(48, 96)
        self.coarse = Stage(96, 144)
        self.summary = nn.Conv2d(144, 192, 1)
        self.near_maps, self.far_maps = nn.Conv2d(96, 2 * 4, 1), nn.Conv2d(144, 2 * 16, 1)

    def maps(self, middle: Tensor, coarse: Tensor) -> Tensor:
        """Of the upward face, and of its pips."""
        near, far = self.near_maps(middle), self.far_maps(coarse)
        return functional.pixel_shuffle(near, 2) + functional.pixel_shuffle(far, 4) - 2


def _standardised(pixels: Tensor, rim: int) -> tuple[Tensor, Tensor, Tensor]:
    """By the mean and the spread within the rim, so that the exposure and the ground matter little."""
    # Channels first, because arithmetic along rows is several times quicker than across three colours.
    x = pixels.permute(0, 3, 1, 2).contiguous().float()
    die = x[:, :, rim:-rim, rim:-rim]
    mean = die.mean((2, 3), keepdim=True)
    spread = (die - mean).square().mean((1, 2, 3), keepdim=True).add(25).sqrt()
    return ((x - mean) / spread).clamp(-5, 5), mean, spread


class FaceNet(_CropNet):
    """For each face view, logits for the six values."""

    def __init__(self) -> None:
        super().__init__()
        self.values = nn.Linear(192, 6)

    def with_maps(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        middle = self.middle(self.fine(_standardised(pixels, rim=10)[0]))
        coarse = self.coarse(middle)
        return self.values(self.summary(coarse).relu().mean((2, 3))), self.maps(middle, coarse)

    def forward(self, pixels: Tensor) -> Tensor:
        return self.with_maps(pixels)[0]

    @classmethod
    def like(cls, classifier: "ClassifierNet") -> "FaceNet":
        """Both are folded."""
        network, head = folded(cls()), classifier.head
        values = {"values.weight": head.weight[1:7], "values.bias": head.bias[1:7]}
        network.load_state_dict(classifier.state_dict() | values, strict=False)
        return network.requires_grad_()


class ClassifierNet(_CropNet):
    """For each crop: logits for no die, the six values, cocked and hidden; the box; which way is up;
    the middle of the upward face, from the maps that it draws of that face and its pips; and a fingerprint
    of the weights, followed by an embedding.

    `upward` is which way the other dice say is up, followed by 1; or three zeros.
    """

    def __init__(self) -> None:
        super().__init__()
        self.hint = nn.Conv2d(3, 48, 1)
        self.head = nn.Linear(192, 15)
        self.side_summary, self.sides = nn.Conv2d(144, 96, 1), nn.Linear(96, 6)
        self.embedding = nn.Sequential(nn.Linear(4 + 48 + 96 + 192, 128), nn.ReLU(), nn.Linear(128, 24))
        self.fingerprint = 0

    def with_maps(self, pixels: Tensor, upward: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The head's outputs, the maps, the features for the embedding, and the values on the sides."""
        x, mean, spread = _standardised(pixels, rim=14)
        fine = self.fine(x)
        middle = self.middle(fine + self.hint(upward[:, :, None, None]))
        coarse = self.coarse(middle)
        summary = self.summary(coarse).relu().mean((2, 3))
        colour = torch.cat([mean + 8, spread], 1).flatten(1).log()
        centre = [fine[:, :, 4:12, 4:12].mean((2, 3)), middle[:, :, 2:6, 2:6].mean((2, 3))]
        sides = self.sides(self.side_summary(coarse).relu().mean((2, 3))).float() - 2
        numbers = _told_by_sides(self.head(summary).float(), sides.detach())
        return numbers, self.maps(middle, coarse), torch.cat([colour, *centre, summary], 1), sides

    def forward(self, pixels: Tensor, upward: Tensor) -> Tensor:
        numbers, maps, features, _ = self.with_maps(pixels, upward)
        face = maps[:, 0].sigmoid() ** 2
        places = torch.linspace(-15 / 32, 15 / 32, 16)
        middle = [(face.sum(axis) * places).sum(1) / (face.sum((1, 2)) + 1e-3) for axis in (1, 2)]
        fingerprint = upward[:, :1] * 0 + self.fingerprint
        return torch.cat([numbers, torch.stack(middle, 1), fingerprint, self.embedding(features)], 1)


def _told_by_sides(numbers: Tensor, sides: Tensor) -> Tensor:
    """Opposite faces add up to 7, so the sides tell against some values. The odds of a die stay."""
    shown, values = sides.sigmoid(), numbers[:, 1:7]
    told = values - _RULED_OUT * torch.maximum(shown, shown[:, [5, 4, 3, 2, 1, 0]])
    told = told + values.logsumexp(1, keepdim=True) - told.logsumexp(1, keepdim=True)
    return torch.cat([numbers[:, :1], told, numbers[:, 7:]], 1)


def folded(network: Network) -> Network:
    """A copy with each normalisation merged into its convolution, as the ONNX files hold it."""
    network = copy.deepcopy(network).eval()
    for layer in list(network.modules()):
        if isinstance(layer, Layer) and isinstance(layer.norm, nn.BatchNorm2d):
            layer.conv, layer.norm = fuse_conv_bn_eval(layer.conv, layer.norm), nn.Identity()
    return network


@torch.no_grad()
def unfolded(network: Network, *sample: Tensor) -> Network:
    """Undoes `folded`, so that training can go on at full rate. `sample` is a batch of typical inputs."""
    network = copy.deepcopy(network).eval()
    layers = [layer for layer in network.modules() if isinstance(layer, Layer)]
    moments: dict[nn.Module, tuple[Tensor, Tensor]] = {}

    def note(conv: nn.Module, _: object, output: Tensor) -> None:
        moments[conv] = torch.std_mean(output, (0, 2, 3))

    hooks = [layer.conv.register_forward_hook(note) for layer in layers]
    network(*sample)
    for layer, hook in zip(layers, hooks, strict=True):
        hook.remove()
        spread, mean = moments[layer.conv]
        gain = _FILTER_LENGTH / layer.conv.weight.flatten(1).norm(dim=1).clamp(1e-6)
        norm = nn.BatchNorm2d(len(mean))
        norm.running_mean, norm.running_var = (mean - layer.conv.bias) * gain, (spread * gain) ** 2
        norm.weight.copy_((norm.running_var + norm.eps).sqrt() / gain)
        norm.bias.copy_(mean)
        layer.conv.weight *= gain[:, None, None, None]
        layer.conv.bias, layer.norm = None, norm
    return network.eval()
