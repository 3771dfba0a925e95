"""Token counts, without the model's own tokenizer."""


def estimate_tokens(text: str) -> int:
    """On the high side, for fitting prompts: small models spend a token or more on each non-Latin character."""
    latin = len(text.encode("ascii", "ignore"))
    return round(latin / 3.8 + (len(text) - latin) * 1.5)
