"""The page's TypeScript and C#, on the packages that tests/sdk has built."""

import os
import shutil
import subprocess

from manual import DOCS, blocks
from programs import ROOT

BUILT = ROOT / "build-sdk"
FILES = {block.file: block.text for block in blocks(DOCS / "engines/dialogue.md")}


def check_talk(village, script, folder):
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        env={**os.environ, "AFFECT_SERVER": village.address, "ROOT": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    tool, insult, none, rescue = done.stdout.splitlines()[-4:]
    assert (tool, insult, none) == ("report_speech", "insult", "no act")
    assert '"rescue" is no spoken act' in rescue
    assert "p1 insulted" in village.affect("memories", "miller")
    assert "rescued" not in village.affect("memories", "baker")


def test_typescript(village, tmp_path):
    (tmp_path / "talk.mts").write_text(FILES["talk.mts"])
    (tmp_path / "node_modules").symlink_to(BUILT / "typescript/project/node_modules")
    tools = BUILT / "typescript/clients/typescript/node_modules"
    script = f"""'{tools}/.bin/tsc' --strict --skipLibCheck --target es2022 --module nodenext \
        --typeRoots '{tools}/@types' --types node talk.mts; node talk.mjs"""
    check_talk(village, script, tmp_path)


def test_csharp(village, tmp_path):
    (tmp_path / "Talk.cs").write_text(FILES["Talk.cs"])
    shutil.copy(ROOT / "clients/csharp/example/Example.csproj", tmp_path)
    script = """cd "$ROOT"; source tests/sdk/csharp/dotnet.bash; cd -
        dotnet build --source "$out/package" --disable-build-servers --output built
        dotnet built/Example.dll "$AFFECT_SERVER" """
    check_talk(village, script, tmp_path)
