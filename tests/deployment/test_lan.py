"""`serve --lan`, as on a teacher's laptop."""

import ifaddr
import segno

from snakes_site import network
from tests.support.server import banner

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
