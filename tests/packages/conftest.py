import os

import pytest
from installed import run, serving


@pytest.fixture(scope="session")
def build():
    return os.environ["AFFECT_BUILD"]


@pytest.fixture(scope="session")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", build, "--prefix", folder)
    return folder


@pytest.fixture(scope="session")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    run("cpack", "--config", f"{build}/CPackConfig.cmake", "-B", folder)
    (path,) = folder.glob("*.deb")
    return path


@pytest.fixture(scope="session")
def deb(package):
    """The unpacked package, with its control files in DEBIAN/."""
    run("dpkg-deb", "--raw-extract", package, package.with_name("root"))
    return package.with_name("root")


@pytest.fixture(params=["prefix", "deb"])
def either(request):
    folder = request.getfixturevalue(request.param)
    return folder / "usr" if request.param == "deb" else folder


@pytest.fixture
def daemon(prefix, tmp_path):
    with serving(prefix, tmp_path / "data") as started:
        yield started
