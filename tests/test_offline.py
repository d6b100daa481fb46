"""Nothing leaves the computer. No test here makes a connection: one that is tried is recorded and refused."""

import os
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from scoresheet import Archive
from scoresheet.review.access import Access
from scoresheet.review.app import create_app
from written import SAMPLES

# As sitecustomize, this runs first in every process, workers too. It stops a process before onnxruntime could
# start its own uploader, which Python's audit hooks would not see.
WATCHER = """
import os, sys

def note(line):
    with open(os.environ["WATCHED"], "a") as file:
        print(line, file=file)

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        note(f"telemetry off: {os.environ['ORT_DISABLE_TELEMETRY']}")
        if os.environ["ORT_DISABLE_TELEMETRY"] != "1":
            os._exit(1)
    is_pair = sys._getframe(1).f_code.co_name.endswith("socketpair") if event == "socket.connect" else False
    if event.removeprefix("socket.") in ("connect", "sendto", "getaddrinfo", "gethostbyname") and not is_pair:
        note(f"{event} {arguments}")
        raise OSError("refused by the test")

sys.addaudithook(watch)
"""
SERVE = """
import sys, time
from pathlib import Path
from fastapi.testclient import TestClient
from scoresheet import Archive
from scoresheet.review.access import Access
from scoresheet.review.app import create_app

app = create_app(Archive("event", create=True), Access("t"))
with TestClient(app, "http://localhost/t") as page:
    page.post("/api/uploads?name=a.png", content=Path(sys.argv[1]).read_bytes())
    while page.get("/api/overview").json()["progress"]:
        time.sleep(0.1)
    assert "Rd8#" in page.get("/api/games/1").text
"""


@pytest.mark.parametrize(
    "arguments",
    [("-m", "scoresheet", "read"), ("-m", "scoresheet", "ingest", "event"), ("-c", SERVE)],
    ids=["read", "ingest", "serve"],
)
def test_telemetry_is_off_before_the_models_load_and_nothing_connects(tmp_path, arguments):
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    paths = os.pathsep.join(filter(None, (str(tmp_path), os.environ.get("PYTHONPATH"))))
    env = os.environ | {"PYTHONPATH": paths, "WATCHED": str(tmp_path / "log"), "ORT_DISABLE_TELEMETRY": "0"}
    subprocess.run([sys.executable, *arguments, SAMPLES / "scan.png"], cwd=tmp_path, env=env, check=True)
    assert set((tmp_path / "log").read_text().splitlines()) == {"telemetry off: 1"}


def test_the_page_gives_nothing_to_a_tracer_that_the_computer_has_set_up(tmp_path, monkeypatch):
    trace, spans = pytest.importorskip("opentelemetry.trace"), []

    class Provider(trace.TracerProvider):
        def get_tracer(self, *_, **__):
            spans.append("asked for")
            return trace.NoOpTracer()

    monkeypatch.setattr(trace, "_TRACER_PROVIDER", Provider())
    page = TestClient(create_app(Archive(tmp_path / "event", create=True), Access("t")), "http://localhost/t")
    assert page.get("/api/overview").status_code == 200 and not spans
    TestClient(type(page.app)()).get("/")
    assert spans, "FastAPI left to itself would have traced that"
