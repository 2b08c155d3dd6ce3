"""Where the daemons are, and how to reach them safely."""

import ipaddress
import re
import ssl

from . import pb
from ._errors import AffectError

SCHEME = "tls://"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Servers:
    """The addresses that were given, and the rules for them and for every node that they name."""

    def __init__(self, servers: str, tls: bool | ssl.SSLContext, private: bool) -> None:
        """private: there is a token, which must not travel unencrypted beyond loopback."""
        self.given = [server.strip().removeprefix(SCHEME) for server in servers.split(",")]
        self.tls = tls if isinstance(tls, ssl.SSLContext) else None
        if not self.tls and (tls or SCHEME in servers):
            self.tls = ssl.create_default_context()
        self._private = private
        for address in self.given:
            self.check(address)

    def check(self, address: str) -> tuple[str, int]:
        """Its host and port, if it may be dialled."""
        match = re.fullmatch(r"\[?([\w.:%-]+?)\]?:([0-9]{1,5})", address)
        if not match or not 0 < int(match[2]) < 65536:
            raise AffectError(
                pb.CODE_INVALID, f"the server is {address!r}; use HOST:PORT, such as 127.0.0.1:7370"
            )
        if self._private and not self.tls and not is_loopback(match[1]):
            raise AffectError(
                pb.CODE_INVALID,
                f"the token would travel to {address} unencrypted; use TLS or allow_plaintext",
            )
        return match[1], int(match[2])
