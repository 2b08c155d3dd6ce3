"""The town that make_upgrade_samples.py stored in format 1."""

import json
import tarfile
from contextlib import closing
from pathlib import Path

from inventory import greeted, inventory

# Each name composed, then not.
CAFE = "caf\u00e9", "cafe\u0301"
INES = "In\u00e9s", "Ine\u0301s"
JOSE = "Jos\u00e9", "Jose\u0301"
NOEL = "No\u00ebl", "Noe\u0308l"
RENE = "Ren\u00e9", "Rene\u0301"
ZOE = "Zo\u00eb", "Zoe\u0308"


class Samples:
    def __init__(self, folder):
        self.folder = folder / "samples"
        with tarfile.open(Path(__file__).parents[1] / "faults" / "format-1-town.tar.xz") as archive:
            archive.extractall(self.folder)
        expected = json.loads((self.folder / "expected.json").read_text())
        self.secrets, self.holds = expected["secrets"], expected["holds"]

    def admin(self, daemon):
        return greeted(daemon, self.secrets["admin"], "game")

    def assert_whole(self, daemon):
        with closing(self.admin(daemon)) as client:
            assert inventory(client, self.holds["worlds"]) == self.holds
            assert sorted(client.worlds()) == [CAFE[0], "cave", "crypt", "older", "w"]
