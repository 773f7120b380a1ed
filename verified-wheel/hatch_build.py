"""Put the program that `make lean` built into the wheel. auditwheel then adds the libraries that it needs."""

import re
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def output(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


class Program(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        project = Path(self.root).parent / "checker" / "lean"
        built = project / ".lake" / "build" / "bin" / "verified-check"
        lean = Path(output("lean", "--print-prefix", folder=project).strip())
        self.scratch = tempfile.TemporaryDirectory()
        program = Path(self.scratch.name, built.name)
        # auditwheel leaves libstdc++ to the user's system, where it is often older than conda-forge's.
        # So the same objects are linked again, with that library inside.
        if "libstdc++" in output("ldd", built) and (lean / "bin" / "cc").exists():
            arguments = shlex.split(built.with_suffix(".rsp").read_text("utf-8"))
            archive = output(lean / "bin" / "cc", "-print-file-name=libstdc++.a").strip()
            static = [archive if argument == "-lstdc++" else argument for argument in arguments]
            output("cc", "-s", "-o", program, *static)
        else:
            shutil.copy(built, program)
        build_data["force_include"][str(program)] = "sauercert_verified/verified-check"
        # libuv ships its notice at the head of its header file.
        libuv = Path(self.scratch.name, "libuv")
        header = next(
            path for path in (lean / "include" / "uv.h", Path("/usr/include/uv.h")) if path.exists()
        )
        libuv.write_text(header.read_text("utf-8").partition("*/")[0] + "*/\n", "utf-8")
        notices = {
            Path(self.root).parent / "LICENSE": "LICENSE",
            Path(self.root, "NOTICE"): "NOTICE",
            lean / "LICENSE": "lean/LICENSE",
            lean / "LICENSES": "lean/LICENSES",
            libuv: "libuv/LICENSE",
            **{Path("/usr/share/common-licenses", name): f"gmp/{name}" for name in ("LGPL-3", "GPL-3")},
        }
        build_data["extra_metadata"] |= {str(path): name for path, name in notices.items()}
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())
