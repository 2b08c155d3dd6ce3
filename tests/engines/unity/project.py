"""A Unity project without Unity: the tarball unpacked, and compiled as its asmdefs say."""

import json
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

HERE = Path(__file__).parent
DOTNET = Path(os.environ["DOTNET_ROOT"])
COMPILER = max(DOTNET.glob("sdk/8.*/Roslyn/bincore/csc.dll"))
STANDARD = DOTNET / "packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1"
NUNIT = next(Path("/usr/lib/cli").glob("nunit.framework-*/nunit.framework.dll"))
FRAMEWORK = {"name": "Microsoft.NETCore.App", "version": "8.0.0"}
# As under IL2CPP. Under Wine, .NET also crashes when it frees code that reflection has generated.
NO_NEW_CODE = {"System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported": False}
RUNTIME = {"framework": FRAMEWORK, "rollForward": "Major", "configProperties": NO_NEW_CODE}


class Project:
    def __init__(self, folder, tarball):
        self.folder, self.library = folder, folder / "Library"
        self.package = folder / "Packages/com.affectd.client"
        with tarfile.open(tarball) as tar:
            tar.extractall(self.package.parent)
        self.package.with_name("package").rename(self.package)
        (sample,) = json.loads((self.package / "package.json").read_text())["samples"]
        shutil.copytree(self.package / sample["path"], folder / "Assets")
        self.library.mkdir()
        (self.library / "Packages").symlink_to("../Packages")  # NUnit runs in there.
        shutil.copy(NUNIT, self.library)
        settings = json.dumps({"runtimeOptions": RUNTIME})
        (self.library / "Player.runtimeconfig.json").write_text(settings)

    def build(self):
        self.compile("UnityEngine.dll", [HERE / "UnityEngine.cs"])
        for asmdef in sorted(self.package.rglob("*.asmdef")):
            wants = json.loads(asmdef.read_text())
            names = [name for name in wants.get("references", []) if "TestRunner" not in name]
            names += [] if wants.get("noEngineReferences") else ["UnityEngine"]
            references = [f"{name}.dll" for name in names] + wants.get("precompiledReferences", [])
            options = [f"@{file}" for file in asmdef.parent.glob("csc.rsp")]
            self.compile(f"{wants['name']}.dll", asmdef.parent.rglob("*.cs"), references, options)
        sources = [*self.folder.glob("Assets/*.cs"), *HERE.glob("player/*.cs")]
        self.compile(
            "Player.exe", sources, ["UnityEngine.dll", "Affect.Client.dll", "Affect.Unity.dll"]
        )

    def compile(self, name, sources, references=(), options=()):
        command = [
            DOTNET / "dotnet",
            COMPILER,
            "-nologo",
            "-langversion:9",
            "-warnaserror",
            "-optimize",
        ]
        command += [f"-out:{name}", "-target:exe" if name.endswith(".exe") else "-target:library"]
        standard = [STANDARD / "netstandard.dll", STANDARD / "mscorlib.dll"]
        command += [f"-r:{each}" for each in [*standard, *references]]
        subprocess.run([*command, *options, *sources], cwd=self.library, check=True)

    def run(self, *command, status=0, **variables):
        """What it printed."""
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout
