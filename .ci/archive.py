#!/usr/bin/env python3
"""Builds the download for this system into target/archives, and tries it outside the checkout."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from notices import Package, notices

ROOT = Path(__file__).resolve().parent.parent
SHIPPED = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "LICENSE-APACHE", "LICENSE-MIT",
           "docs", "sample-saves", "screenshots"]
IS_WINDOWS = os.name == "nt"
PROGRAM = "watchpost.exe" if IS_WINDOWS else "watchpost"


def output_of(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def build() -> None:
    # Windows does not come with the C runtime's library, so the program carries its own.
    flags = ["--config", "build.rustflags=['-Ctarget-feature=+crt-static']"] if IS_WINDOWS else []
    subprocess.run(["cargo", "build", "--release", "--locked", *flags], cwd=ROOT, check=True)


def libraries(packages: list[Package]) -> list[Package]:
    """Picks out the other people's crates that the program is built from on this system."""
    tree = output_of("cargo", "tree", "--locked", "--edges=normal,build", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [one for one in packages if one["source"] and (one["name"], f"v{one['version']}") in used]


def copy_tracked_files(folder: Path) -> None:
    for name in output_of("git", "ls-files", "-z", *SHIPPED).split("\0")[:-1]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)


def try_archive(archive: str, name: str) -> None:
    with tempfile.TemporaryDirectory() as elsewhere:
        shutil.unpack_archive(archive, elsewhere)
        folder = Path(elsewhere, name)
        subprocess.run([folder / PROGRAM, "test", "sample-saves/showcase"], cwd=folder, check=True)


def main() -> None:
    build()
    metadata = json.loads(output_of("cargo", "metadata", "--locked", "--format-version=1"))
    target = Path(metadata["target_directory"])
    version = next(one["version"] for one in metadata["packages"] if one["name"] == "watchpost")
    name = f"watchpost-{version}-{output_of('rustc', '--print=host-tuple').strip()}"
    with tempfile.TemporaryDirectory() as staging:
        folder = Path(staging, name)
        copy_tracked_files(folder)
        shutil.copy(target / "release" / PROGRAM, folder)
        (folder / "NOTICES.txt").write_text(notices(libraries(metadata["packages"])), encoding="utf-8")
        kind = "zip" if IS_WINDOWS else "gztar"
        archive = shutil.make_archive(str(target / "archives" / name), kind, staging, name)
    try_archive(archive, name)
    print(archive)


if __name__ == "__main__":
    main()
