"""All that a daemon's worlds hold, less the numbers that the rules work out from it."""

from wire import Client

OF_A_MEMORY = "kind id act actor target count happened_ms learnt_ms accident pardoned".split()
FACTS = ["harvest", "king.alive", "p1.gold", "baker.gold"]


def greeted(daemon, secret, client_id=""):
    client = Client(daemon, greet=False)
    client.ask(hello={"version": 1, "client_id": client_id, "token": secret})
    return client


def answer(client, world, **question):
    return client.ask(world=world, query={"questions": [question]}).answers[0]


def memories(client, world, who):
    found = answer(client, world, memories={"who": who}).memories.memories
    return sorted([getattr(m, field) for field in OF_A_MEMORY] + [list(m.tellers)] for m in found)


def character(client, world, state):
    return {
        "archetype": state.archetype,
        "groups": list(state.groups),
        "traits": [round(value, 5) for _, value in state.personality.ListFields()],
        "goals": sorted([goal.name, goal.want] for goal in state.goals),
        "prospects": sorted(prospect.cause for prospect in state.prospects),
        "memories": memories(client, world, state.name),
    }


def world_inventory(client, world):
    cast = client.ask(world=world, list={"detail": "DETAIL_FULL"}).characters
    groups = answer(client, world, groups=True).groups.groups
    return {
        "time_ms": client.worlds()[world].time_ms,
        "characters": {state.name: character(client, world, state) for state in cast},
        "groups": {group.name: group.members for group in groups},
        "facts": {fact: str(answer(client, world, expression=fact).value) for fact in FACTS},
    }


def inventory(client, worlds):
    tokens = client.ask(list_tokens={}).tokens
    return {
        "tokens": [[token.name, token.role] for token in tokens],
        "worlds": {world: world_inventory(client, world) for world in worlds},
    }
