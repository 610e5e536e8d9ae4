"""The shuffle that anyone can check. Stored games depend on this recipe: never change it."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable

from bot.cards.card import Card


def new_secret() -> str:
    return secrets.token_hex(32)


def is_secret(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{64}", text) is not None


def fingerprint(secret: str) -> str:
    """The hash shown at the deal, which binds the bot to one order without revealing it."""
    return hashlib.sha256(secret.encode()).hexdigest()


def shuffled(cards: Iterable[Card], secret: str) -> tuple[Card, ...]:
    key = secret.encode()
    return tuple(sorted(cards, key=lambda card: hmac.digest(key, card.code.encode(), "sha256")))
