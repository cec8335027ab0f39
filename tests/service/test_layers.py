import subprocess
import sys

ON_A_HOST_WITHOUT_THREADS = """
import sys, threading
from pathlib import Path
from pipsight.service.services import Services
assert not {"flask", "werkzeug", "socketserver"} & set(sys.modules)
from pipsight.service.settings import Settings
from pipsight.webui.app import build_app
assert not [name for name in sys.modules if name.startswith(("pipsight.webui.hosts", "cheroot", "ifaddr"))]
from tests.webui.one_thread import OneThreadHost, run_due_jobs

threading.Thread.start = None
folder = Path(sys.argv[1])
client = build_app(Services(Settings(folder, folder, computer_pace=0), OneThreadHost())).test_client()
players = [{"name": name, "computer": "hard"} for name in ("Robo", "Tin")]
game = client.post("/api/games", json={"game": "pig", "players": players, "rules": {"goal": 10}}).json
while run_due_jobs():
    pass
assert client.get(f"/api/games/{game['id']}").json["winners"]
assert client.get(f"/games/{game['id']}/review").status_code == 200
"""


def test_a_whole_game_needs_no_thread_and_nothing_of_the_server(tmp_path, pytestconfig):
    command = [sys.executable, "-c", ON_A_HOST_WITHOUT_THREADS, str(tmp_path)]
    ran = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
