#!/usr/bin/env python3
"""Measures how much of an application a link crawl and an exploration reach.

usage: coverage.py demo | admin | swagger
"""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from common import PAGEPAIR, TOP, Files, fresh, npm, project, served, timed

COMMANDS = ("run", "explore")


def outcome(work: Path, command: str, seconds: float) -> str:
    run = json.loads((work / command / "result.json").read_text())
    return f"{len(run['pairs'])} pairs, {run['status']}, {seconds:.0f} s"


def demo():
    """Statements of the shop's request handlers."""
    work = fresh("coverage-demo")
    build = ["go", "build", "-cover", "-coverpkg=pagepair,pagepair/assets/demo", "-o", work / "shop", "."]
    subprocess.run(build, cwd=TOP, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
    for command, writes in (("run", "none"), ("explore", "none"), ("explore", "both")):
        counters = fresh("coverage-demo/counters")
        shop = subprocess.Popen([work / "shop", "demo", "--serve"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=os.environ | {"GOCOVERDIR": str(counters)})
        written = "".join(shop.stdout.readline() for _ in range(4))
        file = project(work / "shop.yml", *re.findall(r"http://\S+", written), more=f"  resize: [1200, 800]\n  exclude: [.ad]\n  writes: {writes}\n")
        seconds = timed([PAGEPAIR, command, file, "--out", work / command])
        shop.send_signal(signal.SIGINT)
        shop.wait()
        subprocess.run(["go", "tool", "covdata", "textfmt", "-i", counters, "-o", work / "profile"], check=True)
        blocks = [line.split()[1:] for line in (work / "profile").read_text().splitlines() if "/demo/site.go" in line]
        reached, total = sum(int(n) for n, hits in blocks if hits != "0"), sum(int(n) for n, _ in blocks)
        print(f"{command}, writes {writes}: {reached} of {total} statements; {outcome(work, command, seconds)}", flush=True)


def functions_called(site: Path, scripts: list):
    """Functions of all the site's scripts, libraries included. Both sides are the one site."""
    modules, called = npm("acorn@8", "acorn-walk@8"), set()
    total = int(subprocess.check_output(["node", Path(__file__).with_name("count-calls.js"), modules, *scripts]))

    class Counting(Files):
        def do_GET(self):
            if not self.path.startswith("/called?"):
                return super().do_GET()
            called.update(self.path.partition("?")[2].split(","))
            self.send_response(204)
            self.end_headers()

    work = fresh(site.name + "-results")
    with served(site, Counting) as a, served(site, Counting) as b:
        for command in COMMANDS:
            called.clear()
            seconds = timed([PAGEPAIR, command, project(work / "site.yml", a, b), "--out", work / command], codes=(0, 1, 2))
            print(f"{command}: {len(called)} of {total} functions; {outcome(work, command, seconds)}", flush=True)


def admin():
    site = fresh("admin", npm("startbootstrap-sb-admin-2@4.1.4") / "startbootstrap-sb-admin-2")
    scripts = set()
    for file in [*site.glob("*.html"), *site.glob("css/*.css")]:
        text = re.sub(r"https://(fonts\.googleapis|source\.unsplash)\.com[^\"')]*", "data:,", file.read_text())
        file.write_text(text)
        scripts.update(site / name for name in re.findall(r'<script src="([^"]+)"', text))
    functions_called(site, sorted(scripts))


def swagger():
    site = fresh("swagger", npm("swagger-ui-dist@5.36.0") / "swagger-ui-dist")
    ticket = {"type": "object", "properties": {"id": {"type": "integer"}, "seat": {"type": "string"}}}
    body = {"description": "A ticket", "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Ticket"}}}}
    (site / "api.json").write_text(json.dumps({
        "openapi": "3.0.3", "info": {"title": "Tickets", "version": "1"},
        "components": {"schemas": {"Ticket": ticket}, "securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}}},
        "paths": {"/tickets": {
            "get": {"parameters": [{"name": "seat", "in": "query", "schema": {"type": "string"}}], "responses": {"200": body}},
            "post": {"requestBody": body, "responses": {"201": body}},
        }},
    }))
    (site / "swagger-initializer.js").write_text('SwaggerUIBundle({url: "api.json", dom_id: "#swagger-ui", deepLinking: true, validatorUrl: null})')
    functions_called(site, [site / "swagger-ui-bundle.js"])


if __name__ == "__main__":
    {"demo": demo, "admin": admin, "swagger": swagger}.get("".join(sys.argv[1:]), lambda: sys.exit(__doc__))()
