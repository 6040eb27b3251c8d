"""This machine's own addresses, found without contacting anything."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# The adapters of containers, virtual machines and VPNs, which phones cannot reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|cni|lx[cd]|podman|veth|virbr|vmnet|vbox|vnic|ipsec|ppp|tap|u?tun|wg|zt)"
    r"|virtual|vmware|wsl|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|hamachi|anyconnect"
)
_REAL = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|802\.11|ethernet|gbe")

# What VirtualBox, libvirt, Parallels and Tailscale hand out unless they are told otherwise.
_VIRTUAL_NETWORKS = [
    IPv4Network(network)
    for network in ("192.168.56.0/24", "192.168.122.0/24", "10.211.55.0/24", "100.64.0.0/10")
]


def lan_addresses() -> list[str]:
    """The IPv4 addresses that a phone might reach, likeliest first."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]

    return [
        str(address)
        for _, address in sorted(found, key=lambda each: _doubts(*each))
        if not (address.is_loopback or address.is_link_local)
    ]


def _doubts(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    """The gravest comes first."""
    return (
        bool(_VIRTUAL.search(adapter)),
        any(address in network for network in _VIRTUAL_NETWORKS),
        not _REAL.search(adapter),
        not address.is_private,
        not str(address).startswith("192.168."),
    )
