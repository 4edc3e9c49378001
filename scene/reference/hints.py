"""What the live API has to say about a script's error."""


def hint_for(error: BaseException, sources: dict[str, str]) -> str:
    """`sources` holds the text of each script by the file name in its frames. Empty if there is nothing to add."""
    return ""
