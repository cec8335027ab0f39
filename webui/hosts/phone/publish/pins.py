"""The exact files that the app's runtime is made from."""

from dataclasses import dataclass

PYTHON_VERSION = "3.14"
WHEEL_PLATFORMS = ("pyemscripten_2026_0_wasm32", "win_amd64")


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


# Later ones use WebAssembly's garbage collection on iPhones too, which crashes iOS 18 (WebKit bug 293113).
PYODIDE = Pin("pyodide", "314.0.7", "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0")
ONNX_RUNTIME = Pin(
    "onnxruntime-web", "1.31.1", "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c"
)
OPENCV = Pin(
    "@techstark/opencv-js",
    "5.0.0-release.1",
    "5f2289421462489de42444d8ddc59ed035de13458fd8d9d390616f9c53b35434",
)

NUMPY = Pin("numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8")
WHEELS = (
    NUMPY,
    Pin("blinker", "1.9.0", "ba0efaa9080b619ff2f3459d1d500c57bddea4a6b424b60a91141db6fd2f08bc"),
    Pin("click", "8.5.1", "8bb5376d2006950386f8c6427613334a2acadc5f559cb80e638d00b4df957e37"),
    Pin("flask", "3.1.3", "f4bcbefc124291925f1a26446da31a5178f9483862233b23c0c96a20701f670c"),
    Pin("itsdangerous", "2.2.0", "c6242fc49e35958c8b15141343aa660db5fc54d4f13a1db01a3f5891b98700ef"),
    Pin("jinja2", "3.1.6", "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67"),
    # It has no pure wheel. This is the one for Windows, whose optional C part is left out.
    Pin("markupsafe", "3.0.4", "c1bc67752d5f21013cfe430df4062441714eab79f65a6a05e01505957e9c35fe"),
    Pin("segno", "1.6.6", "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7"),
    Pin("werkzeug", "3.1.9", "6392e50c78460ba618e5b21f08a71f59c99ce99cdc6cf6e3dd7e6ccca8754fab"),
)
