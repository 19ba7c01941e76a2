#!/usr/bin/env python3
"""Runs pagepair beside BlazeDiff, odiff and BackstopJS on Debian's python3.11-doc.

usage: speed.py diff [FOLDER]   FOLDER holds production/ and staging/; without it the pairs are captured
       speed.py study
       speed.py run
       speed.py site [STEP]     all pages, or one in STEP
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from common import PAGEPAIR, PYTHON_DOCS, WORK, fresh, npm, project, served, timed

ALL = sorted("/" + p.relative_to(PYTHON_DOCS).as_posix() for p in PYTHON_DOCS.rglob("*.html"))
TUTORIAL = [page for page in ALL if page.startswith("/tutorial/")]


# The tutorial's pages get these faults in turn.
FAULTS = [
    "div.body h1 { color: #903 }",
    "div.body h1 { background: #fff3d6 }",
    "div.body h1 + p { position: relative; left: 6px }",
    "div.body h1 + p { visibility: hidden }",
    "div.sphinxsidebar h4 { background: #ccd }",
    "div.body h1 { padding-bottom: 12px }",
]


def edited_docs() -> Path:
    folder = fresh("staging", PYTHON_DOCS)
    for i, page in enumerate(TUTORIAL):
        fault = FAULTS[i % len(FAULTS)]
        file = folder / page[1:]
        file.write_text(file.read_text().replace("</head>", f"<style>{fault}</style></head>"))
    return folder


def captured_pairs() -> Path:
    pairs = fresh("pairs")
    with served(PYTHON_DOCS) as a, served(edited_docs()) as b:
        timed([PAGEPAIR, "run", project(pairs / "docs.yml", a, b, TUTORIAL), "--out", pairs / "run"])
    for pair in json.loads((pairs / "run" / "result.json").read_text())["pairs"]:
        for side in ("production", "staging"):
            (pairs / side).mkdir(exist_ok=True)
            shutil.copy(pairs / "run" / pair[side]["image"], pairs / side / (Path(pair["name"]).stem + ".png"))
    return pairs


def diff(folder: str = ""):
    pairs = Path(folder) if folder else captured_pairs()
    modules = npm("odiff-bin@4.5.0", "@blazediff/bin@3.5.0")
    odiff, blazediff = next(modules.glob("@odiff/*/odiff")), next(modules.glob("@blazediff/bin-*/blazediff"))
    blazediff.chmod(0o755)  # its install script would
    tools = {"pagepair": ([PAGEPAIR, "diff"], (0, 1)), "BlazeDiff": ([blazediff], (0, 1)), "odiff": ([odiff], (0, 21, 22))}
    seconds = dict.fromkeys(tools, 0.0)
    names = sorted(p.name for p in (pairs / "production").glob("*.png"))
    for name in names:
        files = [pairs / "production" / name, pairs / "staging" / name]
        # Taking turns spreads any other load over all. None writes a picture.
        rounds = [{tool: timed([*command, *files], codes) for tool, (command, codes) in tools.items()} for _ in range(5)]
        for tool in tools:
            seconds[tool] += statistics.median(times[tool] for times in rounds)
    for tool, total in seconds.items():
        print(f"{tool}: {total / len(names) * 1000:.1f} ms for each of {len(names)} pairs, {total / seconds['pagepair']:.2f} times pagepair's")


def study():
    pairs = captured_pairs()
    subprocess.run([PAGEPAIR, "study", pairs / "production", pairs / "staging"], check=True)


def run():
    backstop, work = npm("backstopjs@6.3") / ".bin" / "backstop", fresh("run")
    with served(PYTHON_DOCS) as a, served(edited_docs()) as b:
        (work / "backstop.json").write_text(json.dumps({
            "id": "docs", "paths": {}, "viewports": [{"label": "desktop", "width": 1600, "height": 900}], "report": ["CI"], "engine": "puppeteer",
            "engineOptions": {"executablePath": shutil.which("chromium"), "args": ["--no-sandbox"]},
            "scenarios": [{"label": page, "referenceUrl": a + page, "url": b + page} for page in TUTORIAL],
        }))
        file = project(work / "docs.yml", a, b, TUTORIAL)
        for _ in range(2):
            ours = timed([PAGEPAIR, "run", file], codes=(1,))
            theirs = timed([backstop, "reference"], codes=(0,), cwd=work) + timed([backstop, "test"], cwd=work)
            print(f"{len(TUTORIAL)} pages: pagepair {ours:.1f} s, BackstopJS {theirs:.1f} s; {theirs / ours:.2f} times as fast", flush=True)


def site(step: str = "1"):
    pages = ALL[::int(step)]
    work, staging = fresh("site"), fresh("staging", PYTHON_DOCS)
    with open(staging / "_static" / "pydoctheme.css", "a") as sheet:
        sheet.write("div.body h1 { color: #903 }\ndiv.footer { padding-top: 24px }\ndiv.highlight pre { background-color: #f3f3e6 }\n")
    with served(PYTHON_DOCS) as a, served(staging) as b:
        start, samples = time.time(), []
        process = subprocess.Popen([PAGEPAIR, "run", project(work / "docs.yml", a, b, pages)])
        while os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None:
            status = dict(line.split(":", 1) for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
            samples.append([int(status.get(key, "0").split()[0]) // 1024 for key in ("VmRSS", "VmHWM")])
            time.sleep(0.5)
        process.wait()
    quarter = len(samples) // 4
    medians = [statistics.median(s[0] for s in samples[i * quarter:(i + 1) * quarter]) for i in range(4)]
    print(f"{len(pages)} pages in {time.time() - start:.0f} s: peak {max(s[1] for s in samples)} MB; median by quarter of the run {medians} MB")


if __name__ == "__main__":
    benchmark = {"diff": diff, "study": study, "run": run, "site": site}.get(sys.argv[1] if sys.argv[1:] else "")
    if not benchmark:
        sys.exit(__doc__)
    WORK.mkdir(parents=True, exist_ok=True)
    benchmark(*sys.argv[2:])
