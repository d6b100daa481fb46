import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import stacks
from scoresheet.archive.ingest import workers as module
from scoresheet.archive.ingest.workers import Workers, local_workers
from stacks import MATE, QUIET, games_in, picture, write


def test_a_task_that_kills_its_worker_stops_no_other():
    tasks = ["1", "__import__('os')._exit(1)", "__import__('os').environ['SCORESHEET_THREADS']"]
    with local_workers(1) as workers:
        assert dict(workers.map(eval, tasks)) == dict(zip(tasks, [1, None, "1"], strict=True))


def test_only_a_few_tasks_are_made_ahead_of_their_results():
    made = []
    results = Workers(lambda: ThreadPoolExecutor(2), 2).map(str, (made.append(n) or n for n in range(1000)))
    next(results)
    assert len(made) == 4


def test_workers_end_when_their_parent_is_killed():
    script = (
        "from scoresheet.archive.ingest.workers import local_workers\n"
        "with local_workers(1) as workers:\n"
        "    list(workers.map(exec, ['print(1, flush=True); import time; time.sleep(60)']))"
    )
    parent = subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    assert parent.stdout.readline().strip() == b"1"
    parent.kill()
    # The pipe only closes once the worker, which holds it too, has gone.
    assert parent.communicate(timeout=30)[0] == b""


@pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ, reason="Dask waits for a clock as coarse as Windows' own"
)
def test_a_dask_cluster_reads_pages_without_the_archives_files(ingest, folder, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    pictures = []

    def scan_page(page, **options):
        pictures.append(distributed.get_worker().address)
        return stacks.scan_page(page, **options)

    monkeypatch.setattr("scoresheet.archive.ingest.scans.scan_page", scan_page)
    monkeypatch.setattr(module, "use_one_thread", os.getpid)
    # Dask finds its own address by pointing a socket at a public one. This test stays on loopback.
    monkeypatch.setattr(distributed.utils, "_get_ip", lambda *_, **__: "127.0.0.1")
    stack = write(tmp_path / "stack.tif", picture(MATE), picture(QUIET), picture(MATE, hand=1))
    local = {
        "host": "127.0.0.1",
        "protocol": "tcp",
        "dashboard_address": None,
        "worker_dashboard_address": None,
        "processes": False,
    }
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, **local) as cluster:
        threading.Timer(1, cluster.scale, [1]).start()  # The worker is still starting when ingest connects.
        run = ingest(stack, "--scheduler", cluster.scheduler_address)
    assert run.code == 0, run.err
    assert len(pictures) == 3
    assert sorted((moves, len(pages)) for _, moves, pages in games_in(folder)) == [(QUIET, 1), (MATE, 2)]


def test_without_dask_the_install_step_is_named(ingest, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = ingest("--scheduler", "tcp://127.0.0.1:1", a=picture(MATE))
    assert run.code == 9 and "scoresheet[dask]" in run.err
