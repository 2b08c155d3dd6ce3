"""The programs, the service and what comes with them."""

import re
import shlex
import signal
import socket
import subprocess
import urllib.request

import pytest
import yaml
from installed import ROOT, run, serving

UNIT = "lib/systemd/system/affectd.service"


def options_in(text):
    return set(re.findall(r"^  (--[a-z0-9-]+)", text, re.M))


def verbs_of(prefix):
    listing = run(prefix / "bin/affect", "--help").split("Verbs:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in listing.splitlines()]


def test_the_village_plays_outside_the_checkout(either, tmp_path):
    with serving(either, tmp_path) as daemon:
        story = run(either / "share/affectd/play", "village", AFFECT_SERVER=daemon.tcp)
    assert re.search(r"Opinion of p1: \+(.|\n)*saved", story.split("affect why baker p1")[1])


def test_the_unit_is_valid_and_hardened(prefix):
    verify = ["systemd-analyze", "verify", "--recursive-errors=no", prefix / UNIT]
    assert run(*verify, MANPATH=str(prefix / "share/man")) == ""
    run("systemd-analyze", "security", "--offline=yes", "--threshold=20", prefix / UNIT)


def test_the_unit_never_gives_up_and_outlives_no_local_database(prefix):
    lines = (prefix / UNIT).read_text().split("[Service]")[0].splitlines()
    assert "StartLimitIntervalSec=0" in lines
    assert any(line.startswith("After=") and "postgresql.service" in line for line in lines)


def test_the_debs_unit_differs_only_in_its_paths(prefix, deb):
    unit = (prefix / UNIT).read_text().replace(f"{prefix}/etc", "/etc")
    assert unit.replace(str(prefix), "/usr") == (deb / "usr" / UNIT).read_text()


def test_the_deb_names_its_conffile_and_libraries(deb):
    assert (deb / "DEBIAN/conffiles").read_text() == "/etc/affectd/affectd.conf\n"
    assert (deb / "etc/affectd/affectd.conf").is_file()
    assert re.search(r"^Depends:.*libprotobuf-c1", (deb / "DEBIAN/control").read_text(), re.M)


def test_lintian_finds_no_fault(package):
    run("lintian", "--fail-on", "error,warning", package)


def heed_hangups():
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may run under nohup.


def test_a_reload_needs_no_program_but_the_shell(prefix):
    (line,) = re.findall(r"^ExecReload=(.*)", (prefix / UNIT).read_text(), re.M)
    assert shlex.split(line)[0] == "/bin/sh"
    with subprocess.Popen(["sleep", "60"], preexec_fn=heed_hangups) as service:
        run(*shlex.split(line.replace("${MAINPID}", str(service.pid))), PATH="/nonexistent")
    assert service.returncode == -signal.SIGHUP


def test_the_config_file_shows_every_setting_and_each_is_read(prefix, tmp_path):
    text = re.sub(r"^#(?=\S)", "", (prefix / "etc/affectd/affectd.conf").read_text(), flags=re.M)
    lasting = options_in(run(prefix / "bin/affectd", "--help").split("  --config")[0])
    assert {"--" + name for name in re.findall(r"^(\S+) =", text, re.M)} == lasting
    (tmp_path / "all.conf").write_text(text)
    run(prefix / "bin/affectd", "--config", tmp_path / "all.conf", "--version")


def test_installing_again_keeps_an_edited_config_file(prefix, build):
    config = prefix / "etc/affectd/affectd.conf"
    edited = config.read_text() + "# Mine.\n"
    config.write_text(edited)
    run("cmake", "--install", build, "--prefix", prefix)
    assert config.read_text() == edited


def test_systemd_hears_ready_then_the_watchdog_then_stopping(prefix, tmp_path):
    if "Type=notify" not in (prefix / UNIT).read_text():
        pytest.skip("built without libsystemd")
    config = prefix / "etc/affectd/affectd.conf"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "n"))
        systemd.settimeout(60)
        variables = {"NOTIFY_SOCKET": str(tmp_path / "n"), "WATCHDOG_USEC": "400000"}
        with serving(prefix, tmp_path / "data", "--config", config, **variables) as daemon:
            assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
            daemon.process.send_signal(signal.SIGTERM)
            assert b"STOPPING=1" in (systemd.recv(64) for _ in range(100))
            daemon.process.wait()


@pytest.mark.parametrize("program", ["affect", "affectd"])
def test_the_man_page_has_every_verb_and_option(prefix, program):
    source = prefix / f"share/man/man1/{program}.1"
    assert run("groff", "-man", "-ww", "-z", source) == ""
    page = run("groff", "-man", "-Tascii", "-P-cbou", source)
    for verb in [[]] + [[verb] for verb in verbs_of(prefix) if program == "affect"]:
        section = (
            re.split(r"\n(?=affect )", page.split(f"\naffect {verb[0]}\n")[1])[0] if verb else page
        )
        text = run(prefix / "bin" / program, *verb, "--help").split("Common options")[0]
        assert options_in(text) <= set(re.findall(r"^ +(--[a-z0-9-]+)", section, re.M))


def completions(prefix, line):
    program, *words = line.split(" ")
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _affect "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
    file = prefix / "share/bash-completion/completions" / program
    return run("bash", "-c", script, "bash", file, prefix / "bin" / program, *words).split()


def test_bash_completes_verbs_and_options(prefix):
    assert completions(prefix, "affect ") == verbs_of(prefix)
    assert completions(prefix, "affect --world test wh") == ["why"]
    assert completions(prefix, "affect --json --world = test wh") == ["why"]
    assert completions(prefix, "affect token ") == ["create", "list", "revoke"]
    assert completions(prefix, "affect token create --ro") == ["--role"]
    assert completions(prefix, "affect apply ") == completions(prefix, "affectd --data ") == []
    assert set(completions(prefix, "affectd -")) == options_in(run(prefix / "bin/affectd", "-h"))


def test_the_copyright_file_credits_chart_js_and_d3(either):
    notice = (either / "share/doc/affectd/copyright").read_text()
    assert re.search(r"Copyright \(c\) .* Chart.js Contributors", notice)
    assert "Permission is hereby granted" in notice
    assert "Mike Bostock" in notice and "Redistributions in binary form" in notice


def test_the_alerts_fire_when_they_should():
    run("promtool", "check", "rules", ROOT / "deploy/prometheus/alerts.yaml")
    run("promtool", "test", "rules", ROOT / "tests/packages/alerts.yaml")


def test_the_alerts_use_only_metrics_that_exist(prefix, daemon):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    metrics = direct.open(f"http://{daemon.http}/metrics").read().decode()
    subprocess.run(["promtool", "check", "metrics"], input=metrics, text=True, check=True)
    used = re.findall(
        r"\b(?:affect|process)_\w+", (prefix / "share/affectd/alerts.yaml").read_text()
    )
    assert used and set(used) <= set(re.findall(r"^\w+", metrics, re.M))


def test_the_containers_variables_are_settings(prefix):
    service = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["affectd"]
    recipe = ROOT / "deploy" / service["build"]["context"] / service["build"]["dockerfile"]
    names = re.findall(r"AFFECTD_(\w+)", recipe.read_text() + " ".join(service["environment"]))
    used = {"--" + name.lower().replace("_", "-") for name in names}
    assert used and used <= options_in(run(prefix / "bin/affectd", "--help"))
