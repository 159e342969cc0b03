"""Puts the program rl2048 into the wheel, and tags the wheel with the program's platform.

The program is compiled from the checkout, for $GOOS and $GOARCH or else for this machine.
scripts/release.sh has compiled it already, and names its folder in $RL2048_BUILT.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The Linux program is static, so it runs with any C library. Go needs macOS 12.
PLATFORMS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def package_version() -> str:
    """Returns 1.2.3 for the release v1.2.3, and marks any other build as a local version."""
    described = os.environ.get("RL2048_VERSION", "")
    parts = re.fullmatch(r"(?:v?(\d+\.\d+\.\d+))?(.*)", described)
    assert parts
    local = ".".join(re.findall(r"[a-z0-9]+", parts[2].lower()))
    return (parts[1] or "0.1.0") + (f"+{local}" if local else "")


class ProgramHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.checkout = Path(self.root).parent.parent
        if not shutil.which("go") or not (self.checkout / "cmd" / "rl2048").is_dir():
            raise RuntimeError("building rl2048 needs Go and the whole checkout; a released wheel needs neither")
        target = "/".join(self.go("env", "GOOS", "GOARCH").split())
        if target not in PLATFORMS:
            raise RuntimeError(f"there is no wheel for {target}, only for {', '.join(PLATFORMS)}")
        build_data["pure_python"], build_data["tag"] = False, f"py3-none-{PLATFORMS[target]}"

        self.scratch = tempfile.TemporaryDirectory()
        editable = version == "editable"
        folder = Path(self.root, "src", "rl2048", "bin") if editable else Path(self.scratch.name)
        if built := os.environ.get("RL2048_BUILT"):
            folder = Path(built)
            build_data["extra_metadata"][str(folder / "THIRD-PARTY-LICENSES")] = "THIRD-PARTY-LICENSES"
        else:
            self.go("build", "-trimpath", "-ldflags=-s -w", "-o", f"{folder}{os.sep}", "./cmd/rl2048")
        if not editable:
            name = "rl2048.exe" if target.startswith("windows") else "rl2048"
            build_data["force_include"][str(folder / name)] = f"rl2048/bin/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

    def go(self, *arguments: str) -> str:
        environment = {**os.environ, "CGO_ENABLED": "0"}
        return subprocess.check_output(["go", *arguments], cwd=self.checkout, env=environment, text=True)
