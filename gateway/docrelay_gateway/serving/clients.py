"""What each agent client shows its model, and so which form of a reply it is sent."""

from typing import NamedTuple

from docrelay_gateway.calls.reply import Reply


class Client(NamedTuple):
    hides_text: bool = False  # it shows structuredContent, if there is any, in place of the text and pictures
    most_chars: int | None = None  # of a text that reaches the model whole

    def gets_structured(self, form: str) -> bool:
        return form == "both" or (form == "auto" and not self.hides_text)

    def caution(self, reply: Reply) -> str | None:
        if self.most_chars is None or len(reply.text) <= self.most_chars or "truncated" not in reply.data:
            return None
        return (
            f"Warning LARGE_REPLY: This reply has {len(reply.text):,} characters, and your client shows about "
            f"{self.most_chars:,}. If part is missing, repeat the call with a lower max_chars."
        )


# By how a client's name or User-Agent begins, in lower case.
CLIENTS = {
    "claude-code": Client(hides_text=True, most_chars=50_000),
    "codex": Client(hides_text=True, most_chars=48_000),
    "visual studio code": Client(hides_text=True),
    "code - oss": Client(hides_text=True),
    "vscodium": Client(hides_text=True),
}


def named(name: str) -> Client:
    return next((client for start, client in CLIENTS.items() if name.lower().startswith(start)), Client())
