"""`serve --lan`, as on a teacher's laptop."""

from types import SimpleNamespace

import ifaddr
import pytest
import segno
from django.core.management import call_command

from snakes_site import network
from snakes_site.management.commands import serve
from tests.support.server import MANAGE, banner

ADDRESSES = ["192.168.1.20", "10.0.0.5"]
LAN = ("--lan", "--host", "127.0.0.1")  # Tests listen on loopback only.
DARK_HALVES = {" ": (1, 1), "▀": (0, 1), "▄": (1, 0), "█": (0, 0)}


def qr_code_in(text):
    """The dark modules of the printed code, without its border. A character is two rows tall."""
    lines = [line for line in text.splitlines() if line.startswith("█")]
    rows = [[DARK_HALVES[one][half] for one in line] for line in lines for half in (0, 1)]
    return [bytearray(row[4:-4]) for row in rows[4 : len(rows[0]) - 4]]


def test_the_banner_has_a_qr_code_of_the_likeliest_address_and_some_advice(new_server):
    server = new_server(*LAN, rig={"lan": ADDRESSES})
    first, second = (f"http://{address}:{server.port}/" for address in ADDRESSES)
    said = banner(server)
    assert said.index(first) < said.index(second)
    assert qr_code_in(said) == list(segno.make_qr(first).matrix)
    assert "firewall" in said


def test_the_qr_code_leads_to_the_public_url_if_there_is_one(new_server):
    server = new_server(*LAN, SNAKES_PUBLIC_URL="http://laptop.example:8000")
    assert qr_code_in(banner(server)) == list(segno.make_qr("http://laptop.example:8000/").matrix)


def test_output_that_cannot_hold_a_qr_code_gets_the_address_alone(new_server):
    server = new_server(*LAN, rig={"lan": ADDRESSES}, PYTHONIOENCODING="cp1252")
    assert f"http://192.168.1.20:{server.port}/" in banner(server)
    assert server.log.isascii()


def test_each_address_is_labelled_and_the_wifi_comes_first(monkeypatch):
    names = ["wg0", "enp3s0", "Realtek PCIe GbE", "en0", "wlp2s0", "Intel(R) Wi-Fi 6 AX201"]
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(f"10.0.0.{number}", 24, name)])
        for number, name in enumerate(names)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "is_in_container", lambda: False)
    labels = [network.label(address) for address in network.lan_addresses()]
    assert labels == ["Wi-Fi", "Wi-Fi", "cable", "cable", "en0", "VPN"]


def test_invites_carry_the_network_address(new_server, visit):
    addresses = ["192.168.1.20", "10.0.0.5"]
    server = new_server("--lan", "--host", "127.0.0.1", rig={"lan": addresses})
    assert all(f"http://{one}:{server.port}/" in banner(server) for one in addresses)
    ana = visit(server.url)
    page = f"/g/{ana.create()}/"
    assert ana.field(page, "invite-link") == f"http://192.168.1.20:{server.port}{page}"
    assert ana.field(page, "seat-link").startswith("http://192.168.1.20:")
    assert "only works on this computer" not in ana.get(page).text


def test_a_machine_with_no_network_says_so(new_server):
    assert "no network address" in banner(new_server("--lan", "--host", "127.0.0.1"))


@pytest.mark.parametrize(("flags", "host"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
def test_lan_asks_for_every_interface(monkeypatch, flags, host):
    asked = []

    def listener(application, host, port, ready):
        return SimpleNamespace(run=lambda: asked.append((host, port)))

    monkeypatch.setattr(serve, "GameServer", listener)
    monkeypatch.setattr(serve.Command, "_prepare", lambda self: None)
    call_command("serve", *flags)
    assert asked == [(host, 8000)]


@pytest.fixture
def machine(monkeypatch):
    def have(addresses, kernel="6.1"):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(network.platform, "release", lambda: kernel)

    monkeypatch.setattr(network, "CONTAINER_FILES", ())
    for name in ("container", "KUBERNETES_SERVICE_HOST"):
        monkeypatch.delenv(name, raising=False)
    return have


def test_the_likeliest_address_comes_first(machine):
    machine({
        "lo": "127.0.0.1", "wg0": "192.168.9.1", "eth0": "169.254.3.4", "eth1": "10.0.0.5",
        "wlan0": "192.168.1.20", "wlan1": ("fe80::1", 0, 2),
    })  # fmt: skip
    assert network.lan_addresses() == ["192.168.1.20", "10.0.0.5", "192.168.9.1"]


@pytest.mark.parametrize(
    "name",
    [
        *["docker0", "vboxnet0", "bridge100", "lxdbr0", "vEthernet (WSL)"],
        "VirtualBox Host-Only Ethernet Adapter",
        "Hyper-V Virtual Ethernet Adapter #2",
        "VMware Virtual Ethernet Adapter for VMnet8",
    ],
)
def test_a_network_inside_the_machine_is_never_offered(machine, name):
    machine({name: "192.168.56.1", "br0": "10.0.0.5"})
    assert network.lan_addresses() == ["10.0.0.5"]


def test_the_address_of_wsl_or_of_a_container_is_never_offered(machine, monkeypatch, tmp_path):
    machine({"eth0": "172.20.1.2", "eth1": "192.168.1.20"}, "5.15-microsoft-standard-WSL2")
    assert network.lan_addresses() == ["192.168.1.20"]
    monkeypatch.setattr(network, "CONTAINER_FILES", [tmp_path])
    assert network.lan_addresses() == []


def test_a_container_is_told_to_set_the_public_url(new_server, visit):
    server = new_server("--lan", "--host", "127.0.0.1", program=MANAGE, container="podman")
    assert "Set SNAKES_PUBLIC_URL" in banner(server)
    ana = visit(server.url)
    assert ana.field(f"/g/{ana.create()}/", "invite-link").startswith(server.url)
