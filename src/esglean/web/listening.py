"""The socket that the app listens on, and the address at which a browser finds it."""

import errno
import ipaddress
import socket

from esglean.errors import UsageError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8347


def listen_on(address: str, port: int | None) -> socket.socket:
    """Without a `port`: the default one, or any that is free if that is taken."""
    if port is not None and not 0 <= port <= 65535:
        raise UsageError(f"There is no port {port}. Give one up to 65535.")
    version = checked_address(address).version
    family = socket.AF_INET6 if version == 6 else socket.AF_INET
    try:
        server = socket.create_server(
            (address, DEFAULT_PORT if port is None else port), family=family
        )
    except OSError as error:
        if port is None and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return listen_on(address, 0)
        causes = {
            errno.EADDRINUSE: f"Port {port} is in use. Name another, or leave out --port.",
            errno.EACCES: f"You may not use port {port}. Name one above 1023.",
            errno.EADDRNOTAVAIL: f"{address} is not an address of this machine. Check --listen.",
        }
        general = f"Cannot listen on {address}: {error.strerror}. Check --listen and --port."
        raise UsageError(causes.get(error.errno or 0, general)) from error
    # asyncio does not do this for such a socket, and each answer's body would then wait 40 ms.
    server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return server


def checked_address(typed: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    try:
        return ipaddress.ip_address(typed)
    except ValueError:
        raise UsageError(
            f"'{typed}' is not an IP address. Give --listen one of this machine's, or 0.0.0.0 for "
            "all of them. A name goes with --allow-host."
        ) from None


def url_of(address: str, port: int) -> str:
    known = checked_address(address)
    if known.version == 6:
        return f"http://[{'::1' if known.is_unspecified else known}]:{port}"
    return f"http://{LOOPBACK if known.is_unspecified else known}:{port}"


def exposure_warning(address: str) -> str | None:
    if checked_address(address).is_loopback:
        return None
    return (
        f"The app listens on {address}, where other machines can reach it. Its traffic is not "
        "encrypted: whoever can watch the network can read the token and the reports. "
        "An SSH tunnel is safer."
    )
