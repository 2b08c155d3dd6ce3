"""Tokens, roles, TLS, settings, and what stays private."""

import json
import re
import signal
import socket
import ssl
import stat
import subprocess

import pytest
from programs import BIN, ROOT, affectd
from village import VILLAGE, copy, deed, move
from wire import Client, affect, frame, protocol, wait

ROLES = ["viewer", "game", "designer", "admin"]
WORLD = "world: w\nclock: manual\ncharacters: {ann: {}}\n"

# For each kind of request: the least role that may make it, and one such request.
NEEDS = {
    "query": ("viewer", {}),
    "list": ("viewer", {}),
    "subscribe": ("viewer", {}),
    "watch": ("viewer", {"expression": "joy(baker) > 0"}),
    "overhear": ("viewer", {}),
    "cancel": ("viewer", {"id": 999}),
    "export_world": ("viewer", {}),
    "digest": ("viewer", {}),
    "list_worlds": ("viewer", {}),
    "status": ("viewer", {}),
    "history": ("viewer", {}),
    "save": ("game", {}),
    "upload": ("game", {"size": 1}),
    "playback": ("designer", {}),
    "rewind": ("admin", {"to": {"ago_ms": 0}}),
    "publish": ("game", {"events": [wait(1)]}),
    "apply": ("designer", {"merge": True}),
    "record": ("designer", {}),
    "sync": ("designer", {}),
    "backup": ("admin", {}),
    "create_token": ("admin", {"name": "new", "role": "ROLE_VIEWER"}),
    "revoke_token": ("admin", {"name": "spare"}),
    "list_tokens": ("admin", {}),
    "erase_everywhere": ("admin", {"names": ["nobody"]}),
    "drop_world": ("admin", {}),
}
FOR_A_CLUSTER = {
    "locate": "viewer",
    "list_nodes": "viewer",
    "move_world": "admin",
    "drain": "admin",
}
NEED_A_SAVE = {"restore", "download"}
NOT_FOR_ANY_ROLE = {"hello", "part", "transfer"}
FOR_ALL_WORLDS = {"backup", "create_token", "revoke_token", "list_tokens"}
WITHOUT_A_WORLD = FOR_ALL_WORLDS | {"cancel", "list_worlds", "status", "sync", "erase_everywhere"}
WITHOUT_A_WORLD |= {"upload"}


def greeted(daemon, token, **options):
    client = Client(daemon, greet=False, **options)
    client.welcome = client.ask(hello={"version": 1, "token": token})
    return client


def hello_error(daemon, token):
    return Client(daemon, greet=False).call(hello={"version": 1, "token": token}).error


def denied(client, **request):
    """Anything but a denial must be a success."""
    reply = client.call(**request)
    assert reply.error.code in (0, affect.CODE_DENIED), reply.error
    return reply.HasField("error")


def fails(daemon, *arguments, status=1):
    done = daemon.run(*arguments)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    return done.stderr


def assert_shut_out(client, words):
    error = client.reply(0).error
    assert error.code == affect.CODE_DENIED and words in error.message
    with pytest.raises(ConnectionResetError):
        client.receive()


@pytest.fixture
def guarded(daemon, monkeypatch):
    """With the worlds w and vault. The command and `admin` use its first token."""
    daemon.secret = daemon.affect("token", "create", "ops", "--role", "admin")
    monkeypatch.setenv("AFFECT_TOKEN", daemon.secret)
    daemon.admin = greeted(daemon, daemon.secret)
    daemon.admin.apply(**VILLAGE)
    daemon.admin.apply("vault", **VILLAGE)
    return daemon


def make_token(daemon, name, role, *worlds):
    request = {"name": name, "role": f"ROLE_{role.upper()}", "worlds": worlds}
    return daemon.admin.ask(create_token=request).secret


def holder(daemon, role, *worlds):
    return greeted(daemon, make_token(daemon, f"{role} {worlds}", role, *worlds))


def test_every_kind_of_request_has_a_row_in_the_table():
    kinds = {field.name for field in protocol.Request.DESCRIPTOR.oneofs_by_name["kind"].fields}
    rows = re.findall(
        r"\{AF_REQUEST__KIND_(\w+), AF_ROLE_", (ROOT / "server/call/access.c").read_text()
    )
    assert sorted(row.lower() for row in rows) == sorted(kinds - NOT_FOR_ANY_ROLE)
    assert kinds - NOT_FOR_ANY_ROLE == {*NEEDS, *FOR_A_CLUSTER, *NEED_A_SAVE}


@pytest.mark.parametrize("role", ROLES)
def test_a_role_may_make_its_own_requests_and_no_others(guarded, role):
    make_token(guarded, "spare", "viewer")
    client = holder(guarded, role)
    assert client.welcome.role == protocol.Role.Value(f"ROLE_{role.upper()}")
    for kind, (least, request) in NEEDS.items():
        assert denied(client, **{kind: request}) == (ROLES.index(role) < ROLES.index(least)), kind
    for kind, least in FOR_A_CLUSTER.items():
        code = affect.CODE_DENIED if ROLES.index(role) < ROLES.index(least) else affect.CODE_INVALID
        assert client.call(**{kind: {}}).error.code == code, kind
    assert client.call(transfer={"release": 1}).error.code == affect.CODE_INVALID
    assert ("w" in client.worlds()) == (role != "admin")


@pytest.mark.parametrize("event, least", [({"apply": {}}, "designer"), ({"erase": "p1"}, "admin")])
def test_an_event_above_the_role_refuses_its_whole_batch(guarded, event, least):
    for role in ROLES[1:]:
        client = holder(guarded, role)
        before = client.digest()
        too_low = ROLES.index(role) < ROLES.index(least)
        assert denied(client, publish={"events": [wait(1), event]}) == too_low
        assert (client.digest() == before) == too_low


def test_a_game_makes_plain_instances_and_drops_only_unsaved_ones(guarded):
    game = holder(guarded, "game")
    game.ask(world="brief", apply={"from": "w", "definition": {"saved": False, "expires_ms": 9}})
    game.ask(world="kept", apply={"from": "w"})
    assert denied(game, world="x", apply={"from": "w", "definition": {"acts": {"bow": {}}}})
    for source in ("w", "nowhere"):
        over = {"from": source, "merge": True, "allow_drop": True, "without_cast": True}
        assert game.call(world="vault", apply=over).error.code == affect.CODE_CONFLICT
    assert not denied(game, world="brief", drop_world={})
    assert denied(game, world="kept", drop_world={})
    assert denied(holder(guarded, "viewer"), world="x", apply={"from": "w"})


def test_a_game_restores_under_its_own_names_and_replaces_nothing(guarded):
    game, viewer = holder(guarded, "game", "w", "raid*"), holder(guarded, "viewer")
    piece = game.ask(save={"piece_bytes": 10})
    rest = {"handle": piece.handle, "offset": 10}
    assert denied(viewer, download=rest)
    save = {"data": piece.data + game.ask(download=rest).data}
    assert denied(viewer, world="raid1", restore=save)
    assert denied(game, world="other", restore=save)
    assert denied(game, world="", restore={"data": guarded.admin.ask(world="vault", save={}).data})
    assert denied(game, restore={**save, "replace": True})
    assert not denied(game, world="raid1", restore=save)
    assert not denied(guarded.admin, restore={**save, "replace": True})


def test_a_token_for_some_worlds_reaches_no_other(guarded):
    client = holder(guarded, "admin", "w")
    before = guarded.admin.digest(world="vault")
    for world in ("vault", "w2", "nowhere"):
        for kind, (_, request) in NEEDS.items():
            allowed = kind in WITHOUT_A_WORLD - FOR_ALL_WORLDS
            assert denied(client, world=world, **{kind: request}) != allowed, kind
    assert denied(client, world="", apply={"definition": {"world": "vault"}})
    assert guarded.admin.digest(world="vault") == before


def test_instances_and_moves_need_both_worlds(guarded):
    game = holder(guarded, "game", "w", "raid*")
    assert not denied(game, world="raid7", apply={"from": "w", "without_cast": True})
    assert denied(game, world="raid8", apply={"from": "vault"})
    assert denied(game, world="rai", apply={"from": "w"})
    assert denied(game, publish={"events": [move("baker", "vault")]})
    assert denied(game, world="vault", publish={"events": [move("baker", "raid7")]})
    assert denied(game, publish={"events": [copy("baker", "vault")]})
    game.publish(move("baker", "raid7"))
    assert game.worlds()["raid7"].characters == 1


def test_other_worlds_show_in_no_list_hint_or_default(guarded):
    client = holder(guarded, "game", "w", "vaul")
    assert list(client.worlds()) == ["w"]
    assert client.ask(world="", export_world={}).world == "w"
    assert '"vault"' in guarded.admin.call(world="vaul", digest={}).error.message
    errors = [
        client.call(world="vaul", digest={}).error,
        client.call(world="vaul", apply={"from": "vaul"}).error,
        client.ask(publish={"events": [move("baker", "vaul")]}).refusals[0].error,
    ]
    for error in errors:
        assert error.code == affect.CODE_NOT_FOUND and "vault" not in error.message


def test_the_first_token_is_an_admins_and_shuts_everyone_else_out(daemon):
    earlier = Client(daemon)
    assert "first token" in fails(daemon, "token", "create", "a", "--role", "game")
    assert "first token" in fails(daemon, "token", "create", "a", "--role=admin", "--worlds=w")
    made = daemon.run("token", "create", "ops", "--role", "admin")
    assert re.fullmatch(r"afd_[\w-]{43}\n", made.stdout) and not made.stderr
    assert_shut_out(earlier, "needs a token")
    assert "AFFECT_TOKEN" in fails(daemon, "worlds")
    for token in ("", made.stdout[:-2], made.stdout):
        assert hello_error(daemon, token).code == affect.CODE_DENIED


def test_nothing_is_served_behind_a_denied_hello(guarded):
    before = guarded.admin.digest()
    client = Client(guarded, greet=False)
    hello = client.encode(hello={"version": 1, "token": "wrong"})
    client.write(frame(hello) + frame(client.encode(publish={"events": [wait(1)]})))
    assert client.receive().error.code == affect.CODE_DENIED
    with pytest.raises(ConnectionResetError):
        client.receive()
    assert guarded.admin.digest() == before


def test_the_command_creates_lists_and_revokes(guarded):
    guarded.affect("token", "create", "shard", "--role", "game", "--worlds", "w,raid*")
    assert re.search(r"\nshard +game +\d{4}-.* UTC +w,raid\*$", guarded.affect("token", "list"))
    listed = json.loads(guarded.affect("token", "list", "--json"))["tokens"]
    assert [(t["name"], "secret" in t) for t in listed] == [("ops", False), ("shard", False)]
    assert "already" in fails(guarded, "token", "create", "shard", "--role", "game")
    assert 'mean "shard"' in fails(guarded, "token", "revoke", "shrd")
    assert "last admin" in fails(guarded, "token", "revoke", "ops")
    assert 'mean "viewer"' in fails(guarded, "token", "create", "x", "--role", "viewr", status=2)
    for usage in (["create", "x"], ["revoke"], ["list", "x"], ["lst"], ["list", "--role=game"]):
        fails(guarded, "token", *usage, status=2)
    assert guarded.affect("token", "revoke", "shard") == "revoked shard"
    guarded.affect("token", "revoke", "ops")
    assert hello_error(guarded, "").code == affect.CODE_DENIED


def test_revoking_closes_its_connections_and_streams(guarded, monkeypatch):
    secret = make_token(guarded, "screen", "viewer")
    client, other = greeted(guarded, secret), holder(guarded, "viewer")
    client.ask(subscribe={})
    monkeypatch.setenv("AFFECT_TOKEN", secret)
    with subprocess.Popen(
        guarded.affect_command("--world", "w", "watch"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as watcher:
        watcher.stdout.readline()
        guarded.admin.ask(revoke_token={"name": "screen"})
        guarded.admin.publish(deed("steal", "p1", "baker"))
        assert "revoked" in watcher.communicate(timeout=60)[1] and watcher.returncode == 1
    assert_shut_out(client, "revoked")
    assert not any(client.unread.values())
    assert hello_error(guarded, secret).code == affect.CODE_DENIED
    assert other.digest()


def test_tokens_and_revocations_outlast_a_crash_and_no_file_has_a_secret(guarded):
    kept, revoked = make_token(guarded, "kept", "game", "w"), make_token(guarded, "gone", "game")
    fails(guarded, "token", "revoke", kept)
    hello_error(guarded, kept + "x")
    guarded.affect("backup", guarded.folder / "backup")
    guarded.affect("token", "revoke", "gone")
    guarded.kill()
    for path in filter(lambda path: path.is_file(), guarded.folder.rglob("*")):
        for secret in (guarded.secret, kept, revoked):
            assert secret[4:].encode() not in path.read_bytes(), path
    guarded.start()
    assert list(greeted(guarded, kept).worlds()) == ["w"]
    assert hello_error(guarded, revoked).code == affect.CODE_DENIED


def test_a_lost_admin_token_is_replaced_while_the_daemon_is_stopped(guarded):
    assert "another affectd" in affectd("--data", guarded.data, "--create-token", "new").stderr
    guarded.stop()
    secret = affectd("--data", guarded.data, "--create-token", "new").stdout.strip()
    assert len(greeted(guarded.start(), secret).ask(list_tokens={}).tokens) == 2


def test_a_token_goes_beyond_loopback_in_plaintext_only_if_allowed(guarded):
    # 0.0.0.0 is no loopback address, yet Linux connects it to 127.0.0.1.
    guarded.address = guarded.address.replace("127.0.0.1", "0.0.0.0")
    assert "--allow-plaintext" in fails(guarded, "worlds")
    assert "vault" in guarded.affect("worlds", "--allow-plaintext")


def test_status_counts_what_the_daemon_holds(guarded):
    health = json.loads(guarded.affect("status", "--json"))
    assert (health["worlds"], int(health["characters"]), health["refusing"]) == (2, 6, "")
    assert re.search(r"characters +6\n(.*\n)*commands +accepted", guarded.affect("status"))


class Authority:
    """A certificate authority, and the files of a daemon that it has vouched for."""

    def __init__(self, folder):
        folder.mkdir()
        self.ca, self.ca_key = folder / "ca.pem", folder / "ca.key"
        self.certificate, self.key = folder / "daemon.pem", folder / "daemon.key"
        self.options = ["--tls-certificate", self.certificate, "--tls-key", self.key]
        self.make(f"/CN={folder.name}", self.ca, self.ca_key)

    @staticmethod
    def make(subject, certificate, key, *options):
        command = "openssl req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        files = ["-subj", subject, "-out", certificate, "-keyout", key]
        subprocess.run([*command.split(), *files, *options], check=True, capture_output=True)

    def issue(self, names="IP:127.0.0.1", over=None):
        over = over or self
        signed = ["-CA", self.ca, "-CAkey", self.ca_key, "-addext", f"subjectAltName={names}"]
        self.make("/CN=affectd", over.certificate, over.key, *signed)
        return self


@pytest.fixture
def authority(tmp_path):
    return Authority(tmp_path / "ours").issue()


@pytest.fixture
def secure(daemons, authority, monkeypatch):
    monkeypatch.setenv("AFFECT_TLS_CA", str(authority.ca))
    return daemons(*authority.options)


def over_tls(daemon, authority):
    client = Client(daemon, greet=False)
    client.input.close()
    context = ssl.create_default_context(cafile=authority.ca)
    client.socket = context.wrap_socket(client.socket, server_hostname="127.0.0.1")
    client.input = client.socket.makefile("rb")
    client.ask(hello={"version": 1})
    return client


def test_each_way_of_asking_for_tls_works(secure, authority, monkeypatch):
    secure.apply(WORLD)
    monkeypatch.delenv("AFFECT_TLS_CA")
    secure.affect("digest", "--tls-ca", authority.ca)
    secure.affect("digest", "--tls-ca", authority.certificate)
    assert "trusted authority" in fails(secure, "digest", "--tls")
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.ca))  # Stands in for the system's roots.
    secure.affect("digest", "--tls")
    secure.affect("digest", "--server", f"tls://{secure.address}")
    monkeypatch.setenv("AFFECT_TLS", "1")
    secure.affect("digest")
    monkeypatch.setenv("AFFECT_TLS", "ture")
    assert "AFFECT_TLS" in fails(secure, "digest")


def test_a_certificate_from_another_authority_is_refused(secure, authority, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.ca))
    other = Authority(tmp_path / "theirs")
    assert "trusted authority" in fails(secure, "worlds", "--tls-ca", other.ca)
    assert "No such file" in fails(secure, "worlds", "--tls-ca", tmp_path / "missing")
    assert "cannot read PEM" in fails(secure, "worlds", "--tls-ca", authority.key)


@pytest.mark.parametrize(
    "names, right, wrong",
    [("IP:127.0.0.1", "127.0.0.1", "localhost"), ("DNS:localhost", "localhost", "127.0.0.1")],
)
def test_a_certificate_for_another_name_is_refused(daemons, authority, names, right, wrong):
    daemon = daemons(*authority.issue(names).options)
    options = ["worlds", "--tls-ca", authority.ca, "--server"]
    daemon.affect(*options, daemon.address.replace("127.0.0.1", right))
    assert "another name" in fails(daemon, *options, daemon.address.replace("127.0.0.1", wrong))


def test_tls_at_only_one_end_is_named_as_the_cause(secure, daemons, monkeypatch):
    assert "without --tls-certificate" in fails(daemons(), "worlds")
    monkeypatch.delenv("AFFECT_TLS_CA")
    assert "speaks only TLS" in fails(secure, "worlds")
    client = Client(secure, greet=False)
    hello = frame(client.encode(hello={"version": 1, "client_id": "x" * 11}))
    assert hello[0] == 22  # As a handshake starts.
    client.write(hello)
    assert "speaks only TLS" in client.receive().error.message


def test_large_messages_cross_tls_whole(secure, authority):
    names = [f"{n:0200}x" for n in range(15000)]
    secure.apply(json.dumps({"world": "w", "characters": {name: {} for name in names}}))
    assert list(json.loads(secure.affect("export", "--json"))["characters"]) == names
    client = over_tls(secure, authority)
    assert sorted(client.ask(export_world={}).characters) == names and client.parts_received
    secure.affect("backup", secure.folder / "backup")
    assert "15000 characters" in affectd("--verify", "--data", secure.folder / "backup").stdout


def test_load_runs_over_tls_with_a_token(secure, monkeypatch):
    monkeypatch.setenv("AFFECT_TOKEN", secure.affect("token", "create", "ops", "--role", "admin"))
    options = "--json --characters 100 --connections 3 --seconds 0.3 --rate 20000".split()
    result = json.loads(secure.affect("load", *options))
    assert result["events"] and not result["errors"]


def test_a_sender_carries_on_over_tls_after_a_crash(secure, eventually):
    secure.apply(WORLD)

    def time_ms():
        return json.loads(secure.affect("worlds", "--json"))["worlds"][0]["time_ms"]

    with subprocess.Popen(secure.affect_command("send", "-"), stdin=subprocess.PIPE) as sender:
        sender.stdin.write(b"wait: 1ms\n")
        sender.stdin.flush()
        eventually(time_ms)
        secure.kill()
        sender.stdin.write(b"wait: 1ms\n" * 500)
        sender.stdin.close()
        secure.start()
    assert (sender.returncode, time_ms()) == (0, 501)


def test_sighup_takes_a_new_certificate_but_not_a_bad_one(secure, authority, tmp_path, eventually):
    def reload(words):
        secure.process.send_signal(signal.SIGHUP)
        eventually(lambda: words in secure.log.read_text())

    earlier = over_tls(secure, authority)
    renewed = Authority(tmp_path / "renewed").issue(over=authority)
    reload("read the certificate again")
    assert "trusted authority" in fails(secure, "worlds")
    secure.affect("worlds", "--tls-ca", renewed.ca)
    authority.key.write_bytes(authority.ca_key.read_bytes())
    reload("keeping the last certificate")
    secure.affect("worlds", "--tls-ca", renewed.ca)
    assert not earlier.worlds()


def refusal_to_start(folder, *options, status=2):
    loopback = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    done = affectd("--data", folder / "data", *loopback, *options)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    return done.stderr


def test_an_unusable_certificate_or_key_stops_the_start(tmp_path, authority):
    assert "both" in refusal_to_start(tmp_path, "--tls-key", authority.key)
    for option, file in [("--tls-key", authority.ca_key), ("--tls-certificate", tmp_path / "no")]:
        assert str(file) in refusal_to_start(tmp_path, *authority.options, option, file, status=1)


@pytest.mark.parametrize("option", ["--listen", "--http"])
def test_listening_beyond_loopback_needs_a_token_and_tls(tmp_path, authority, option):
    # The port is taken, so nothing is exposed even if the rule is broken.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        wide = [option, f"0.0.0.0:{taken.getsockname()[1]}"]
        for more in ([], ["--allow-plaintext"], authority.options):
            assert "needs a token" in refusal_to_start(tmp_path, *wide, *more)
        affectd("--data", tmp_path / "data", "--create-token", "ops")
        assert f"{option} is beyond loopback, which needs TLS" in refusal_to_start(tmp_path, *wide)


def test_the_folder_and_its_files_are_private_whatever_the_umask(daemon):
    daemon.stop()
    daemon.data = daemon.folder / "fresh"
    daemon.start(umask=0).apply(WORLD)
    daemon.affect("sync")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in daemon.data.iterdir()}
    assert {"state.db", "journal.db"} <= set(modes) and set(modes.values()) == {0o600}
    assert stat.S_IMODE(daemon.data.stat().st_mode) == 0o700


def connections_allowed(daemon):
    clients = [Client(daemon, greet=False) for _ in range(5)]
    return int(re.search(r"limit of (\d+)", clients[-1].receive().error.message)[1])


def test_a_flag_beats_the_environment_which_beats_the_file(daemons, tmp_path, monkeypatch):
    config = tmp_path / "affectd.conf"
    config.write_bytes(b'\xef\xbb\xbf# Small.\r\n\r\n  Max_Connections = "1" \r\n')
    assert connections_allowed(daemons("--config", config)) == 1
    monkeypatch.setenv("AFFECTD_CONFIG", str(config))
    assert connections_allowed(daemons()) == 1
    monkeypatch.setenv("AFFECTD_MAX_CONNECTIONS", "2")
    assert connections_allowed(daemons()) == 2
    assert connections_allowed(daemons("--max-connections", "3")) == 3


@pytest.mark.parametrize(
    "line, words",
    [
        ("max-memroy = 4G", 'mean "max-memory"'),
        ("max-memory = lots", "such as 512M"),
        ("allow-plaintext = maybe", "true or false"),
        ("listen", "NAME = VALUE"),
        ("tls-key = key.pem  # New.", "comment on a line of its own"),
        ("tls-key = “key.pem”", "curly quote"),
        ("tls-key =\u00a0key.pem", "no-break space"),
    ],
)
def test_a_wrong_setting_is_named_with_its_line(tmp_path, line, words):
    config = tmp_path / "affectd.conf"
    config.write_text(f"# Settings.\n{line}\n")
    message = refusal_to_start(tmp_path, "--config", config)
    assert f"{config}:2:1:" in message and words in message


def test_private_daemons_ignore_the_users_settings(tmp_path, monkeypatch):
    story = tmp_path / "story.yaml"
    story.write_text("world: {characters: {ann: {}}}\nsteps: [crash, {expect: joy(ann) is none}]\n")
    for name in "D_CONFIG D_TLS_KEY D_MAX_MEMORY _TLS _TLS_CA _TOKEN _SERVER".split():
        monkeypatch.setenv(f"AFFECT{name}", "unusable")
    for verb in (["test"], ["test", "--daemon"], ["check"], ["trace"]):
        subprocess.run([BIN / "affect", *verb, story], check=True, capture_output=True)


def test_control_characters_in_names_stay_text(guarded, monkeypatch):
    name = "=e\x1b[2J\x9b\r\naffectd: forged"
    guarded.affect("token", "create", name, "--role", "viewer", "--worlds", name)
    guarded.admin.apply(name, characters={name: {}}, acts={"steal": {"effect": -0.6}})
    guarded.admin.publish(deed("steal", name + "2", name), world=name)
    recording = guarded.folder / "recording.yaml"
    changed = guarded.folder / "changed.yaml"
    changed.write_text(WORLD)
    commands = [
        ["token", "list"],
        ["worlds"],
        ["list"],
        ["why", name],
        ["memories", name],
        ["reputation", name + "2"],
        ["export", "--csv"],
        ["record", recording, "--seconds", "0"],
        ["test", recording],
        ["replay", recording, "--against", changed],
        ["trace", recording, "--until", "0s"],
        ["token", "revoke", name],
        ["drop", name, "--yes"],
    ]
    monkeypatch.setenv("AFFECT_WORLD", name)
    shown = {command[0]: guarded.affect(*command) for command in commands}
    assert "\n0,\"'=e\\x1b[2J" in shown["trace"]
    for text in [*shown.values(), fails(guarded, "--world", name, "list")]:
        assert not re.search("[\x1b\x9b]|^affectd: forged", text, re.MULTILINE), text


@pytest.mark.parametrize("control", ["\n", "\r", "\x1b", "\x9b"])
def test_control_characters_in_names_stay_out_of_the_log(guarded, control):
    name = f"one{control}two"
    make_token(guarded, name, "viewer")
    guarded.admin.ask(revoke_token={"name": name})
    assert len(re.findall(rb'"one[ -~]+two"', guarded.log.read_bytes())) == 2
