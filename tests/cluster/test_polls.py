"""A long poll follows its world from node to node."""

from games import make
from village import VILLAGE
from web import Poll, Web, started

from cluster import until


def test_a_poll_is_sent_to_the_owner_and_starts_over_after_a_failover(cluster):
    make(cluster, "w", **VILLAGE)
    owner = cluster.owner("w")
    other = next(node for node in cluster.nodes if node is not owner)
    poll = Poll(Web(other), {"s": {"subscribe": {"toward_each": ["p1"], "who": ["baker"]}}}, "w")
    status, message = poll.refusal()
    assert status == 421 and owner.address in message
    poll.web = Web(owner)
    assert started(poll.drain()) == ["s"]
    poll.web.ask("/v1/worlds/w/steps", [{"act": "steal", "by": "p1", "to": "baker"}])
    assert poll.next()[0]["update"]["pairs"][0]["opinion"] < 0
    owner.kill()

    def answers(node):
        with Web(node).open(poll.path, poll.body) as response:
            return response.status == 200 and node

    poll.web = Web(until(lambda: next(filter(answers, cluster.running()), None)))
    messages = poll.next()
    assert started(messages) == ["s"] and messages[0]["update"]["pairs"][0]["opinion"] < 0
