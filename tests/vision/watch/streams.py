"""A network camera on loopback, which a test can stall or switch off, and a tiny video file."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np


class NetworkCamera:
    """Sends MJPEG at about 50 frames a second, all of one `grey`."""

    def __init__(self):
        self.grey = 100
        self.stalled = False
        self.plugged_in = True
        self._closed = threading.Event()
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(OSError):
                    camera._serve(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def _serve(self, request):
        if not self.plugged_in:
            return request.send_error(503)
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        while self.plugged_in and not self._closed.wait(0.02):
            if not self.stalled:
                jpeg = cv2.imencode(".jpg", np.full((90, 160, 3), self.grey, np.uint8))[1].tobytes()
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                request.wfile.write(head.encode() + jpeg + b"\r\n")
        return None


def write_video(path, frames=20, codec="mp4v", rate=10):
    """Dark but for its top left corner."""
    picture = np.zeros((64, 96, 3), np.uint8)
    picture[:16, :16] = 255
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), rate, (96, 64))
    for _ in range(frames):
        writer.write(picture)
    writer.release()
    return path
