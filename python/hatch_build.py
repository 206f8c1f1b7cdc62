"""Puts the gamehall program in the wheel.

It is built from the Go source beside this folder. A release has built it already,
and says so in GAMEHALL_PROGRAM, GAMEHALL_LICENSES and GAMEHALL_VERSION.
"""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

HERE = Path(__file__).parent
REPOSITORY = HERE.parent

# On Linux the program is static, so it suits any C library. Go needs macOS 12.
PLATFORMS = {
    ("linux", "amd64"): "manylinux2014_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux2014_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}


def go(*arguments: str) -> str:
    if shutil.which("go") is None:
        raise RuntimeError("building gamehall needs Go on the path: https://go.dev/dl")
    environment = os.environ | {"CGO_ENABLED": "0"}
    command = ["go", *arguments]
    return subprocess.check_output(command, cwd=REPOSITORY, env=environment, text=True)


class Version(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        version = os.environ.get("GAMEHALL_VERSION", "0+source")
        metadata["version"] = version.replace("-SNAPSHOT-", "+snapshot.")


class Program(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        system, processor, suffix = go("env", "GOOS", "GOARCH", "GOEXE").splitlines()
        if (system, processor) not in PLATFORMS:
            raise RuntimeError(f"gamehall has no wheel for {system} on {processor}")
        build_data["tag"] = "py3-none-" + PLATFORMS[system, processor]
        build_data["pure_python"] = False

        inside = f"gamehall/bin/gamehall{suffix}"
        program = os.environ.get("GAMEHALL_PROGRAM")
        if program is None:
            program = str(HERE / "src" / inside)
            # Only the window needs Linux's own libraries.
            tags = "nowindow" if system == "linux" else ""
            flags = ["-trimpath", "-ldflags=-s -w", f"-tags={tags}"]
            go("build", *flags, "-o", program, "./cmd/gamehall")
        if version != "editable":  # an editable install reads it from src
            build_data["force_include"][program] = inside

        notices = build_data["extra_metadata"]
        for name in ("LICENSE", "NOTICE.md"):
            notices[str(REPOSITORY / name)] = name
        if "GAMEHALL_LICENSES" in os.environ:
            notices[os.environ["GAMEHALL_LICENSES"]] = "licenses"
