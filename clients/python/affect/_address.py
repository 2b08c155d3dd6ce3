"""Where the daemon is, and how to reach it safely."""

import ipaddress
import re
import ssl
from dataclasses import dataclass

from . import pb
from ._errors import AffectError


@dataclass(frozen=True)
class Address:
    server: str
    host: str
    port: int
    tls: ssl.SSLContext | None

    def check_private(self) -> None:
        """Whether a token may travel this way."""
        if not self.tls and not is_loopback(self.host):
            raise AffectError(
                pb.CODE_INVALID,
                f"the token would travel to {self.server} unencrypted; use TLS or allow_plaintext",
            )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def address_of(server: str, tls: bool | ssl.SSLContext) -> Address:
    match = re.fullmatch(r"(tls://)?\[?([\w.:%-]+?)\]?:([0-9]{1,5})", server)
    if not match or not 0 < int(match[3]) < 65536:
        raise AffectError(
            pb.CODE_INVALID, f"the server is {server!r}; use HOST:PORT, such as 127.0.0.1:7370"
        )
    if isinstance(tls, ssl.SSLContext):
        return Address(server, match[2], int(match[3]), tls)
    context = ssl.create_default_context() if tls or match[1] else None
    return Address(server, match[2], int(match[3]), context)
