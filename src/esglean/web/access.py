"""Who may use the app: the token, and the names by which the server may be called."""

import hmac
import ipaddress
import os
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from esglean.errors import UsageError

TOKEN_VARIABLE = "ESGLEAN_TOKEN"
_TOKEN = re.compile(r"[A-Za-z0-9._~-]{16,200}")  # what an address and a cookie carry unchanged
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::\d{1,5})?")


@dataclass(frozen=True)
class Access:
    """`hosts` are names besides localhost. One that listens `widely` answers to any IP address."""

    token: str = field(repr=False)
    port: int
    hosts: frozenset[str] = frozenset()
    widely: bool = False

    @property
    def cookie(self) -> str:
        """Browsers share cookies between ports, and two workspaces may be open at once."""
        return f"esglean-token-{self.port}"

    def is_token(self, offered: str | None) -> bool:
        return hmac.compare_digest((offered or "").encode(errors="replace"), self.token.encode())

    def is_host(self, header: str) -> bool:
        """Another site can point its own name at this machine, but never an IP address.

        The port is free, since a tunnel changes it.
        """
        name = host_name(header)
        if name == "localhost" or name in self.hosts:
            return True
        try:
            return ipaddress.ip_address(name or "").is_loopback or self.widely
        except ValueError:
            return False


def host_name(header: str) -> str | None:
    found = _HOST.fullmatch(header.lower())
    return (found[1] or found[2]).removesuffix(".") if found else None


def checked_hosts(typed: Iterable[str]) -> frozenset[str]:
    names = set()
    for one in [typed] if isinstance(typed, str) else typed:
        if not (name := host_name(one.strip())):
            raise UsageError(f"'{one}' is not a host name. Give one such as desk.example.org.")
        names.add(name)
    return frozenset(names)


def chosen_token(given: str | None = None) -> str:
    token = given or os.environ.get(TOKEN_VARIABLE) or secrets.token_urlsafe(32)
    if not _TOKEN.fullmatch(token):
        raise UsageError(
            f"{'The token' if given else TOKEN_VARIABLE} must have 16 to 200 letters, digits, "
            "dots, dashes or underscores. Leave it out to get a random one."
        )
    return token
