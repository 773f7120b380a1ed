"""`python -m checker.bundle FILE.pyz` builds the checker as one file, with reproducible bytes."""

import argparse
import hashlib
import io
import zipfile
from pathlib import Path

from checker.output import write_output


def bundle() -> bytes:
    """A zipapp. The module `zipapp` would record the files' times, so that no two builds had one digest."""
    package = Path(__file__).parent
    paths = (path.relative_to(package) for path in package.rglob("*.py"))
    names = sorted(path.as_posix() for path in paths if path.parts[0] not in ("lean", "bundle.py"))
    sources = {f"checker/{name}": (package / name).read_text("utf-8") for name in names}
    data = io.BytesIO()
    data.write(b"#!/usr/bin/env python3\n")
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = b"The checker of sauercert certificates, under the MIT licence."
        for name, text in {"__main__.py": sources["checker/__main__.py"], **sources}.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # as on Unix, wherever it is built
            archive.writestr(entry, text)
    return data.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m checker.bundle", description="Build the zipapp.")
    parser.add_argument("file", type=Path, metavar="FILE.pyz")
    parser.add_argument("--force", action="store_true", help="replace a file that is no earlier zipapp")
    arguments = parser.parse_args()
    path, data = arguments.file, bundle()
    if path.suffix != ".pyz":
        parser.error("the name must end in .pyz")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_output(path, data, force=arguments.force)
        path.chmod(0o755)
    except OSError as error:
        parser.error(f"cannot write {path}: {error.strerror}")
    print(f"{hashlib.sha256(data).hexdigest()}  {path}")


if __name__ == "__main__":
    main()
