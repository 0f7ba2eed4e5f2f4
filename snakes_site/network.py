"""The addresses at which this machine can be reached."""

import os
import platform
import re
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Final

import ifaddr

# Networks inside this machine, as Linux and macOS name them and as Windows describes them.
INTERNAL_ADAPTER: Final = re.compile(
    r"^(br-|bridge\d{3}|cni|docker|lx[cd]br|podman|vboxnet|veth|virbr|vmnet|vnic)"
    r"|hyper-v virtual|virtualbox|vmware virtual|wsl"
)
# A phone in the same room cannot reach these, but one on the same VPN can.
TUNNEL: Final = re.compile(r"^(tap|tun|utun|wg|zt)|tailscale|vpn|wireguard|wintun|zerotier")
CONTAINER_FILES: Final = (Path("/.dockerenv"), Path("/run/.containerenv"))
WSL_NETWORK: Final = IPv4Network("172.16.0.0/12")


def lan_addresses() -> list[str]:
    """The IPv4 addresses that other devices may reach, the likeliest for a home network first."""
    if is_in_container():
        return []
    found = [
        (bool(TUNNEL.search(name)), IPv4Address(str(ip.ip)))
        for adapter in ifaddr.get_adapters()
        if not INTERNAL_ADAPTER.search(name := adapter.nice_name.lower())
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda one: (one[0], not one[1].is_private, one[1].packed[0] != 192))
    return [str(ip) for _, ip in found if _leads_outside(ip)]


def is_in_container() -> bool:
    marks = {"container", "KUBERNETES_SERVICE_HOST"}
    return any(map(Path.exists, CONTAINER_FILES)) or not marks.isdisjoint(os.environ)


def is_in_wsl() -> bool:
    return "microsoft" in platform.release().lower()


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _leads_outside(ip: IPv4Address) -> bool:
    return not (ip.is_loopback or ip.is_link_local or (is_in_wsl() and ip in WSL_NETWORK))
