"""Gathers the notices of the libraries, fonts and icons that are built into the program."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Optional, TypedDict


class Package(TypedDict):
    """The fields of a crate in `cargo metadata` that the notices need."""

    name: str
    version: str
    source: Optional[str]
    license: Optional[str]
    repository: Optional[str]
    authors: list[str]
    manifest_path: str


HEADING = """\
Watchpost is built from Rust's standard library (MIT OR Apache-2.0) and from the crates below. Some
of them hold fonts, icons or C libraries. The source of each is on crates.io, at the version given,
and none has been changed. Their licence files follow the list."""

# These crates hold a font whose notice is in no file of theirs.
FONTS = {
    "lucide-icons": "Its icons are Lucide's: copyright Lucide Contributors (ISC), "
                    "and in part Cole Bemis, from Feather (MIT).",
    "sctk-adwaita": "It holds the font Cantarell: copyright 2009-2011 Understanding Limited, "
                    "and 2010-2011 Jakub Steiner (OFL-1.1).",
}

NOTICE = re.compile(r"(^|/)(licen[cs]e|copying|copyright|notice)|^fonts/.*\.txt$", re.IGNORECASE)
NOT_BUILT_IN = re.compile(r"(^|/)(tests|benches|examples|assets)/|\.rs$")


def licence_files(package: Package) -> dict[str, str]:
    """Gives the text of each of a crate's notices by its path, with those of the C code inside it."""
    root = Path(package["manifest_path"]).parent
    paths = sorted(file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file())
    return {
        path: (root / path).read_text(encoding="utf-8", errors="replace").strip()
        for path in paths
        if NOTICE.search(path) and not NOT_BUILT_IN.search(path)
    }


def notices(packages: list[Package]) -> str:
    """Lists the crates, and then gives each different licence text once, with the crates that have it."""
    entries: list[str] = []
    holders: dict[str, list[str]] = defaultdict(list)
    for package in sorted(packages, key=lambda one: (one["name"], one["version"])):
        title = f"{package['name']} {package['version']}"
        if not package["license"]:
            raise SystemExit(f"{title} states no licence")
        details = [package["repository"], ", ".join(package["authors"]), FONTS.get(package["name"])]
        entries.append("\n    ".join([f"{title}: {package['license']}", *filter(None, details)]))
        for path, text in licence_files(package).items():
            holders[text].append(f"{title}: {path}")
    rule = "=" * 100
    texts = ["\n".join([rule, *names, rule, "", text]) for text, names in holders.items()]
    return "\n\n".join([HEADING, "\n".join(entries), *texts]) + "\n"
