"""Sentences go on naming a character by its label after it has gone."""

from village import deed, spawn
from wire import Client


def test_a_label_outlasts_a_removal_until_the_name_is_spawned_again(daemon):
    def sentence():
        answer = client.ask(query={"questions": [{"memories": {"who": "ann"}}]})
        return answer.answers[0].memories.memories[0].text

    client = Client(daemon, "game")
    client.apply(characters={"ann": {}}, acts={"bite": {"effect": -0.6}})
    client.publish(spawn("wolf7", label="Fang"), deed("bite", "wolf7", "ann"), {"remove": "wolf7"})
    daemon.kill()
    client = Client(daemon.start(), "game")
    assert "Fang bit them" in sentence()
    client.publish(spawn("wolf7"))
    assert "wolf7 bit them" in sentence()
