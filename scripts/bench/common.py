"""What the benchmarks share: their tools, and two copies of a real site on loopback."""

import contextlib
import functools
import http.server
import os
import shutil
import subprocess
import threading
import time
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
WORK = Path(os.environ.get("BENCH_DIR", TOP / "bin" / "bench"))
PAGEPAIR = Path(os.environ.get("PAGEPAIR", TOP / "bin" / "pagepair-cli"))
PYTHON_DOCS = Path("/usr/share/doc/python3.11/html")


def npm(*packages: str) -> Path:
    """Installs the packages without running their scripts, and returns node_modules."""
    WORK.mkdir(parents=True, exist_ok=True)
    missing = [p for p in packages if not (WORK / "node_modules" / p.rsplit("@", 1)[0]).exists()]
    if missing:
        subprocess.run(["npm", "install", "--prefix", WORK, "--ignore-scripts", "--silent", *missing], check=True)
    return WORK / "node_modules"


def fresh(name: str, source: Path | None = None) -> Path:
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    if source:
        shutil.copytree(source, folder)
    else:
        folder.mkdir(parents=True)
    return folder


class Files(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass


class Server(http.server.ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, *_):
        pass  # a browser that closes a tab drops its connections


@contextlib.contextmanager
def served(folder: Path, handler=Files):
    with Server(("127.0.0.1", 0), functools.partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def timed(command: list, codes=(0, 1), **options) -> float:
    """Seconds that a whole process takes. Any other exit code means that it did not do the work."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode not in codes:
        raise SystemExit(f"{command} ended with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return time.perf_counter() - start


def project(path: Path, production: str, staging: str, pages=(), more: str = "") -> Path:
    listed = f"  onlytest: [{', '.join(pages)}]\n" if pages else ""
    path.write_text(f"app:\n  url: {production}\n  stgurl: {staging}\n{listed}{more}")
    return path
