"""Puts the site together. Builds that overlap take turns, and one with nothing to do is instant."""

import fcntl
import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from gaiden_site import ICON_NAMES
from site_builder import icons, python, scenery
from site_builder.output import Output, digest, write
from site_builder.paths import BUILDER, CACHE, CLIENT, CONTENT, ENGINE, NPM, PUBLIC, PYODIDE, WEB, BuildError

_RECORD = CACHE / "site.json"
_PAGE = CLIENT / "page"
_ASSET = re.compile(r"asset:([\w.-]+)")  # How a page, script or style sheet names an asset.
_FONT = re.compile(r"asset:(([a-z-]+)-latin-\d+-normal\.woff2)")


class Site(NamedTuple):
    inputs: str  # A digest of all that it was built from.
    files: list[str]  # Under the site's root.
    urls: dict[str, str]
    problems: list[str]  # Icons that do not exist.

    def path(self, asset: str) -> Path:
        return PUBLIC / self.urls[asset].lstrip("/")


def build(quick: bool = False) -> Site:
    """A `quick` build leaves out the snapshot that speeds up return visits."""
    CACHE.mkdir(exist_ok=True)
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        inputs = _inputs()
        if _RECORD.exists():
            site = Site(*json.loads(_RECORD.read_bytes()))
            enough = quick or "snapshot.bin" in site.urls
            if enough and site.inputs == inputs and all((PUBLIC / name).exists() for name in site.files):
                return site
        _install()
        site = _assemble(inputs, quick)
        write(_RECORD, json.dumps(site).encode())
        return site


def _inputs() -> str:
    paths = [path for folder in (BUILDER, CLIENT, CONTENT, ENGINE) for path in sorted(folder.rglob("*"))]
    files = [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]
    return digest(*(bytes(path) + path.read_bytes() for path in [*files, WEB / "package-lock.json"]))


def _install() -> None:
    if not shutil.which("node") or not shutil.which("npm"):
        raise BuildError("Building the site needs Node.js 20 or later, with npm: https://nodejs.org")
    lock, installed = (WEB / "package-lock.json").read_bytes(), NPM / ".installed"
    if not installed.exists() or installed.read_bytes() != lock:
        if subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=WEB, check=False).returncode:
            raise BuildError("npm could not install the site's packages.")
        installed.write_bytes(lock)


def _assemble(inputs: str, quick: bool) -> Site:
    out = Output()
    modules = python.sources()
    trees = python.syntax(modules)
    stdlib = python.library(trees)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        out.asset(name, (PYODIDE / name).read_bytes(), quality=11)
    out.asset("stdlib.zip", stdlib.read_bytes(), quality=11)
    game = out.asset("game.zip", python.game(modules, stdlib))
    if not quick:
        out.asset("snapshot.bin", python.snapshot(stdlib, game), quality=5)
    out.asset("icons.svg", icons.sprite(trees), quality=11)
    out.asset("zzfx.js", (NPM / "zzfx" / "ZzFX.js").read_bytes())
    out.asset("synth.js", _linked((_PAGE / "synth.js").read_text("utf-8"), out))
    for land in scenery.LANDS:
        out.asset(f"{land}.svg", scenery.backdrop(land))

    # The cascade is in layers, so the order of the files does not matter.
    styles = "\n".join(path.read_text("utf-8") for path in sorted(CLIENT.rglob("*.css")))
    styles = f"@layer base, kit, screens, overrides;\n{styles}"
    for name, family in _FONT.findall(styles):
        out.asset(name, (NPM / "@fontsource" / family / "files" / name).read_bytes(), quality=1)
    out.asset("site.css", _linked(styles, out))

    plan = {
        "urls": out.urls,
        "sizes": out.sizes,
        "lock": {"info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"], "packages": {}},
    }
    scripts = ((_PAGE / name).read_bytes() for name in ("boot.js", "markup.js", "carry.js", "notes.js"))
    out.asset("boot.js", b"\n".join((f"const site = {json.dumps(plan)};".encode(), *scripts)))
    for size in (192, 512):
        out.asset(
            f"icon-{size}.png", icons.png(_linked((_PAGE / "icon.svg").read_text("utf-8"), out), size), 1
        )
    for name in ("icon.svg", "manifest.webmanifest", "retry.js", "index.html"):
        out.page(name, _linked((_PAGE / name).read_text("utf-8"), out))
    out.page(ICON_NAMES.name, "\n".join(icons.pictures()).encode())
    out.sweep()
    files = [path.relative_to(PUBLIC).as_posix() for path in out.files]
    return Site(inputs, files, out.urls, icons.unknown(trees))


def _linked(text: str, out: Output) -> bytes:
    text = re.sub(r"picture:([\w-]+)", lambda found: icons.pictures()[found[1]], text)
    return _ASSET.sub(lambda found: out.urls[found[1]], text).encode()
