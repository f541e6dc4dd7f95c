"""What the kernel raises."""


class Refusal(Exception):
    """A rule was applied where its side conditions do not hold."""


class TooLarge(Refusal):
    """Multiplying a term out would pass a stated limit."""


def require(holds: bool, message: str) -> None:
    if not holds:
        raise Refusal(message)
