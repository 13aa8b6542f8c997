"""Runs clang-tidy on every C and C++ file, and remembers each clean result by the content that it depended on.

Usage: tidy.py BUILD_FOLDER CACHE_FOLDER
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(rb'^#include "([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    source: Path
    flags: tuple[str, ...]

    def own_files(self) -> list[Path]:
        """The source and all of ours that it includes."""
        found, waiting = {self.source}, [self.source]
        while waiting:
            file = waiting.pop()
            for name in INCLUDE.findall(file.read_bytes()):
                for folder in (file.parent, ROOT):
                    included = (folder / os.fsdecode(name)).resolve()
                    if included.is_file() and included not in found:
                        found.add(included)
                        waiting.append(included)
        return sorted(found)

    def key(self, tool: bytes) -> str:
        digest = hashlib.sha256(tool)
        for content in [" ".join(self.flags).encode(), *(file.read_bytes() for file in self.own_files())]:
            digest.update(hashlib.sha256(content.replace(bytes(ROOT), b"")).digest())
        return digest.hexdigest()


def built_units(build: Path) -> list[Unit]:
    """The build's translation units, most of which hold a whole folder."""
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = [word for word in words[1 : words.index("-o")] if not word.startswith(("-W", "-f", "-O"))]
        units.append(Unit(Path(entry["file"]), tuple(flags)))
    return units


def loose_units(covered: set[Path]) -> list[Unit]:
    """What the build does not compile: solutions, generators and validators."""
    listing = ["git", "ls-files", "-z", "-co", "--exclude-standard", "--", "*.cpp", "*.c", ":!:*/testdata/*"]
    names = subprocess.run(listing, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.split(b"\0")[:-1]
    files = [ROOT / os.fsdecode(name) for name in names]
    return [
        Unit(file, ("-std=gnu11" if file.suffix == ".c" else "-std=gnu++17",)) for file in files if file not in covered
    ]


def is_clean(unit: Unit, stamp: Path) -> bool:
    if stamp.exists():
        return True
    ours = re.escape(f"{ROOT}/grader/")
    options = ["--quiet", f"--config-file={ROOT / '.clang-tidy'}", f"--header-filter=^{ours}"]
    done = subprocess.run(["clang-tidy", *options, str(unit.source), "--", *unit.flags], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, end="", flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    build, cache = Path(sys.argv[1]), Path(sys.argv[2])
    cache.mkdir(parents=True, exist_ok=True)
    version = subprocess.run(["clang-tidy", "--version"], check=True, stdout=subprocess.PIPE).stdout
    tool = version.split(b"Host CPU")[0] + (ROOT / ".clang-tidy").read_bytes()
    units = built_units(build)
    units += loose_units({file for unit in units for file in unit.own_files()})
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(lambda unit: is_clean(unit, cache / unit.key(tool)), units))) else 1


if __name__ == "__main__":
    sys.exit(main())
