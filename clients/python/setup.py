"""Generates the messages into the wheel. It needs protoc and the repository's proto folder."""

import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parents[2]


class BuildWithMessages(build_py):
    def run(self):
        super().run()
        proto, out = ROOT / "proto", Path(self.build_lib).resolve()
        schemas = sorted(path.relative_to(proto) for path in proto.glob("affect/v1/*.proto"))
        subprocess.run(
            ["protoc", f"--python_out={out}", f"--pyi_out={out}", *schemas], cwd=proto, check=True
        )
        (out / "affect" / "v1" / "__init__.py").touch()


setup(
    cmdclass={"build_py": BuildWithMessages},
    options={"build": {"build_base": str(ROOT / "build-sdk" / "python" / "setuptools")}},
)
