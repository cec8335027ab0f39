"""A plain static host, with the app in a folder below its root."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

FOLDER = "/family/dice app/"


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, site, *arguments):
        self.site = site
        super().__init__(*arguments, directory=site.folder)

    def do_GET(self):
        prefix = FOLDER.replace(" ", "%20")
        if not self.path.startswith(prefix):
            self.site.strays.append(self.path)
            return self.send_error(404)
        self.path = self.path.removeprefix(prefix[:-1])
        name = self.path[1:].partition("?")[0]
        self.site.asked.append(name)
        if name not in self.site.replaced:
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(name) if "." in name else "text/html")
        self.end_headers()
        return self.wfile.write(self.site.replaced[name])

    def send_header(self, keyword, value):
        super().send_header(keyword, quote(FOLDER[:-1]) + value if keyword == "Location" else value)

    def log_message(self, *_):
        pass


class StaticSite:
    """`replaced` holds files to send in place of the folder's. It keeps its port when started again."""

    def __init__(self, folder):
        self.folder = folder
        self.replaced, self.asked, self.strays = {}, [], []
        self.port, self._server = 0, None

    @property
    def address(self):
        return f"http://localhost:{self.port}{FOLDER}".replace(" ", "%20")

    def start(self):
        if self._server is None:
            self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, self))
            self._server.handle_error = lambda *_: None  # A browser that hangs up.
            self.port = self._server.server_port
            threading.Thread(target=partial(self._server.serve_forever, 0.05), daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
