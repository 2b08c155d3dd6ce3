"""Every message and constant of proto/affect/v1, under one name."""

from .v1.affect_pb2 import *  # noqa: F401,F403
from .v1.event_pb2 import *  # noqa: F401,F403
from .v1.past_pb2 import *  # noqa: F401,F403
from .v1.protocol_pb2 import *  # noqa: F401,F403
from .v1.query_pb2 import *  # noqa: F401,F403
from .v1.world_pb2 import *  # noqa: F401,F403
