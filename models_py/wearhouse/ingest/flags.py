"""Yes and no, as people write them."""

TRUE = ("1", "1.0", "true", "t", "yes", "y")
FALSE = ("0", "0.0", "false", "f", "no", "n")


def as_flag(text: str) -> str:
    """Return SQL that reads text as a boolean, and any other word as NULL."""
    word, number = f"lower({text})", f"try_cast({text} as double)"
    return (
        f"case when {word} in {TRUE} or {number} = 1 then true "
        f"when {word} in {FALSE} or {number} = 0 then false end"
    )
