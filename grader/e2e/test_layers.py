"""Includes go only downward, as the table in docs/architecture.md says."""

import re

from harness import ROOT


def documented_uses():
    rows = re.findall(r"^\| `(\w+)` \|[^|]*\|([^|]*)\|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    reach = {}
    for folder, uses in rows:
        # A folder may name only those above it in the table, so there can be no cycle.
        reach[folder] = {folder, "base"}.union(*(reach[used] for used in re.findall(r"\w+", uses)))
    return reach


def test_every_folder_includes_only_what_it_may():
    reach = documented_uses()
    assert set(reach) == {path.name for path in (ROOT / "grader").iterdir() if path.is_dir()}
    for path in ROOT.glob("grader/**/*.[ch]pp"):
        folder = path.relative_to(ROOT).parts[1]
        included = set(re.findall(r'^#include "grader/(\w+)/', path.read_text(errors="replace"), re.MULTILINE))
        assert included <= reach[folder], path
