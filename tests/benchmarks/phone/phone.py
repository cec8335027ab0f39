"""The built app on a static host, and a phone that has installed it."""

import io

from PIL import Image, ImageOps

from pipsight.cli.folders import cache_folder
from pipsight.webui.hosts.phone.publish import build_app
from tests.benchmarks.phone.browser import Browser
from tests.phone.site import StaticSite
from tests.vision.watch.clips import CLIPS

FIXTURES = CLIPS.parent / "photos"
PLAYERS = ["Ann", "Bob", "Cy", "Di"]

_HOLD = """async (decoded) => {
  const file = await (await fetch("picture?download", { cache: "no-store" })).blob();
  window.held = decoded ? await createImageBitmap(file) : file;
}"""
_POST_HELD = "(path) => pipsight.request('POST', path, held)"


class Phone:
    def __init__(self, scratch, built=None):
        """It runs the app that is `built` in a folder, or else this checkout's."""
        self.scratch, self._browser, self._installed = scratch, None, False
        if built is None:
            build_app(built := scratch / "app", cache_folder())
        self.site = StaticSite(built).start()

    @property
    def app(self):
        """The open app, as it is from its second start on."""
        if not self._installed:
            self._installed = True
            first = self.restart().open(self.site.address)
            first.move(first.start("big-roller", PLAYERS), "roll 12345")
            self.post("api/read", upload(next(FIXTURES.rglob("*.jpg"))))
            first.rest()
            self.close()
        return self._browser or self.restart().open(self.site.address)

    def restart(self, *flags):
        self.close()
        self._browser = Browser(self.scratch / "profile", *flags)
        return self._browser

    def post(self, path, picture, decoded=False):
        """The CPU time and the answer. Bringing the picture to the browser is not counted."""
        return self.run(_POST_HELD, picture, path, decoded)

    def run(self, function, picture, argument, decoded=False):
        """Like `post`, for any function of the picture, which it finds in `held`."""
        self.site.replaced["picture"] = picture
        self.app.evaluate(_HOLD, decoded)
        return self.app.cost(self.app.evaluate, function, argument)

    def close(self):
        if self._browser:
            self._browser.close()
            self._browser = None


def upload(path):
    """As the page sends it."""
    picture, file = ImageOps.exif_transpose(Image.open(path)).convert("RGB"), io.BytesIO()
    picture.thumbnail((1600, 1600))
    picture.save(file, "JPEG", quality=90)
    return file.getvalue()
