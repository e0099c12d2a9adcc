"""The address of a server. No message repeats a faulty one, since it may hold a secret."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

_EXAMPLE = "such as http://127.0.0.1:8080/v1"
_OPENAI = re.compile(r"https://([a-z0-9-]+\.)?api\.openai\.com(:443)?(/.*)?")


def address_fault(base_url: str) -> str:
    """Say what is wrong with an address, or return an empty string if it can be used."""
    try:
        parts = urlsplit(base_url.strip())
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or any(letter.isspace() or letter == "\\" for letter in base_url.strip()):
        return f"should be the address of a server, {_EXAMPLE}"
    if "@" in parts.netloc or parts.query or parts.fragment:
        return (
            "may have no user, password or query, since the address is written into the results; "
            "put the key into the environment variable that api_key_env names"
        )
    return ""


def plain_address(base_url: str) -> str:
    """Return one spelling for each server, even if the whole endpoint was pasted."""
    parts = urlsplit(base_url.strip())
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc.lower()}{path}"


def is_openai(base_url: str) -> bool:
    """Tell whether this is OpenAI's own API or one of its regions, over HTTPS."""
    return bool(_OPENAI.fullmatch(plain_address(base_url)))


def is_loopback(base_url: str) -> bool:
    """Tell whether the host is spelt as loopback. Any other name may resolve elsewhere later."""
    host = urlsplit(base_url.strip()).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
