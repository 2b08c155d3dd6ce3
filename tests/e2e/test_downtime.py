"""What a world makes up for when it has not been running."""

import time

STREET = 40


def gossip_and_go_down(daemon, size):
    """Everyone has one piece of news, and the daemon then misses four days."""
    streets = ", ".join(
        f"s{first}: {{members: [{', '.join(f'c{first + n + 1}' for n in range(STREET))}]}}"
        for first in range(0, size, STREET)
    )
    daemon.apply(
        "{world: w, gossip: {every: 1h}, acts: {steal: {effect: -0.6, news: 0.7}},"
        f" characters: {{c: {{count: {size}}}}}, groups: {{{streets}}}}}"
    )
    daemon.affect("send", "{clock: {paused: true, scale: 100000}}")
    daemon.affect("send", f'{{act: steal, by: "p{{n}}", to: "c{{n}}", times: {size}}}')
    daemon.affect("send", "{clock: {paused: false}}")
    daemon.kill()
    time.sleep(3.5)
    daemon.start()
    daemon.affect("send", "{clock: {paused: true}}")


def news_known(daemon):
    return sum(daemon.number(f"memories(c{n + 1})") for n in range(STREET)) / STREET


def test_a_small_world_makes_up_for_all_its_gossip(daemon):
    gossip_and_go_down(daemon, STREET)
    assert news_known(daemon) > 25


def test_a_large_world_makes_up_for_some_and_a_replay_comes_to_the_same(daemon):
    gossip_and_go_down(daemon, 20_000)
    assert 1.5 < news_known(daemon) < 20
    digest = daemon.affect("digest")
    daemon.kill()
    assert daemon.start().affect("digest") == digest
