"""The addresses at which other devices can reach this machine."""

import os
import platform
import re
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Final

import ifaddr

# These match network adapters, as Linux and macOS name them and as Windows describes them.
# The first are virtual networks inside this machine, which no other device can reach.
VIRTUAL_ADAPTER: Final = re.compile(
    r"^(br-|bridge\d{3}|cni|docker|lx[cd]br|podman|vboxnet|veth|virbr|vmnet|vnic)"
    r"|hyper-v virtual|virtualbox|vmware virtual|wsl",
    re.IGNORECASE,
)
LABELS: Final = {
    "VPN": r"^(tap|tun|utun|wg|zt)|tailscale|vpn|wireguard|wintun|zerotier",
    "Wi-Fi": r"^wl|wi-?fi|wireless|802\.11",
    "cable": r"^(en[opsx]|eth)|ethernet|gbe",  # On macOS, "en0" may be either this or Wi-Fi.
}
CONTAINER_FILES: Final = (Path("/.dockerenv"), Path("/run/.containerenv"))
WSL_NETWORK: Final = IPv4Network("172.16.0.0/12")


def lan_addresses() -> list[str]:
    """The IPv4 addresses that other devices may reach, with the likeliest first."""
    if is_in_container():
        return []
    labels = _labelled_addresses()

    def unlikeliness(address: IPv4Address) -> tuple[bool, ...]:
        # Tablets are on the Wi-Fi and not on a VPN, and home routers hand out 192.168 addresses.
        is_vpn, is_wifi = labels[address] == "VPN", labels[address] == "Wi-Fi"
        return is_vpn, not is_wifi, not address.is_private, address.packed[0] != 192

    return [str(address) for address in sorted(labels, key=unlikeliness)]


def label(address: str) -> str:
    """The kind of network that an address is on, or else the name of its adapter."""
    return _labelled_addresses().get(IPv4Address(address), "network")


def is_in_container() -> bool:
    variables = {"container", "KUBERNETES_SERVICE_HOST"}
    return any(map(Path.exists, CONTAINER_FILES)) or not variables.isdisjoint(os.environ)


def is_in_wsl() -> bool:
    return "microsoft" in platform.release().lower()


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _labelled_addresses() -> dict[IPv4Address, str]:
    return {
        address: _label_of_adapter(adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        if not VIRTUAL_ADAPTER.search(adapter.nice_name)
        for ip in adapter.ips
        if ip.is_IPv4 and _is_reachable_from_outside(address := IPv4Address(str(ip.ip)))
    }


def _label_of_adapter(name: str) -> str:
    matching = (label for label, pattern in LABELS.items() if re.search(pattern, name.lower()))
    return next(matching, name)


def _is_reachable_from_outside(ip: IPv4Address) -> bool:
    return not (ip.is_loopback or ip.is_link_local or (is_in_wsl() and ip in WSL_NETWORK))
