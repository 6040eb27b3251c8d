"""This machine's own addresses, found without contacting anything."""

from ipaddress import IPv4Address

import ifaddr

# Adapters that belong to containers, virtual machines and tunnels, which phones cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale", "wg")
_VIRTUAL_ANYWHERE = ("virtual", "vmware", "wsl")


def lan_addresses() -> list[str]:
    """The IPv4 addresses that a phone might reach, likeliest first."""
    found = [
        (_is_virtual(adapter.nice_name), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (virtual, not address.is_private, not str(address).startswith("192.168."), address)
        for virtual, address in found
        if not (address.is_loopback or address.is_link_local)
    )

    return [str(rank[-1]) for rank in ranked]


def _is_virtual(name: str) -> bool:
    name = name.lower()

    return name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ANYWHERE)
