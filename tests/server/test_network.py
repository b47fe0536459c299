"""Which of a machine's addresses the QR code shows."""

import ipaddress

import pytest
from ifaddr import IP, Adapter

from pasa.server.network import rank_addresses

WINDOWS_ID = "{846EE342-7039-11DE-9D20-806E6F6E6963}"


def unix(name, address):
    given = ipaddress.IPv4Interface(address)
    ipv6 = IP(("fe80::1", 0, 1), 64, name)
    return Adapter(name, name, [ipv6, IP(str(given.ip), given.network.prefixlen, name)])


def windows(description, address):
    return Adapter(WINDOWS_ID, description, unix("Ethernet 2", address).ips)


def test_addresses_that_no_phone_can_reach_are_left_out():
    adapters = [
        unix("lo", "127.0.0.1/8"),
        unix("docker0", "172.17.0.1/16"),
        unix("eth0", "169.254.3.3/16"),
        unix("wlan0", "10.0.0.7/24"),
    ]
    assert rank_addresses(adapters) == ["10.0.0.7", "172.17.0.1"]


@pytest.mark.parametrize("card", ["en0", "enp3s0", "eth0", "wlan0", "wlp2s0", "br0"])
def test_a_card_comes_before_bridges_and_tunnels_of_any_name(card):
    names = ["bridge100", "utun4", "vnic0", "feth1", "br-5f3a", "lxdbr0", "ztks5", "wg-home", "new"]
    others = [unix(name, f"192.168.{n}.3/24") for n, name in enumerate(names)]
    assert rank_addresses([*others, unix(card, "10.0.1.34/23")])[0] == "10.0.1.34"


@pytest.mark.parametrize(
    "description",
    [
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "OpenVPN Data Channel Offload",
        "Bluetooth Device (Personal Area Network)",
    ],
)
def test_on_windows_a_card_comes_before_virtual_adapters(description):
    card = windows("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.7/24")
    assert rank_addresses([windows(description, "192.168.5.3/24"), card])[0] == "10.0.0.7"


def test_a_network_that_the_machine_made_itself_comes_after_one_that_it_joined():
    # With an external switch, Hyper-V moves the card's address to an adapter of its own.
    made = windows("Hyper-V Virtual Ethernet Adapter", "192.168.16.1/20")
    joined = windows("Hyper-V Virtual Ethernet Adapter #2", "10.0.0.7/24")
    assert rank_addresses([made, joined]) == ["10.0.0.7", "192.168.16.1"]


def test_among_cards_a_home_network_comes_first_and_a_public_address_last():
    addresses = ["192.168.1.20", "10.0.0.7", "9.9.9.9"]
    cards = [unix(f"eth{n}", f"{address}/24") for n, address in enumerate(reversed(addresses))]
    assert rank_addresses(cards) == addresses
