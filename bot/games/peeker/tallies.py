"""A poker hand as one number, so that a player's record can keep the best."""

from bot.cards.card import Card, Suit
from bot.cards.poker import HAND_SIZE, Hand, best_hand


def hand_number(hand: Hand) -> int:
    """One hexadecimal digit each for the category, the five ranks and then the five suits."""
    return int("".join(f"{digit:x}" for digit in (*hand.strength, *(c.suit for c in hand.cards))), 16)


def numbered_hand(number: int) -> Hand:
    digits = [int(digit, 16) for digit in f"{number:011x}"[1:]]
    return best_hand(map(Card, digits[:HAND_SIZE], map(Suit, digits[HAND_SIZE:])))
