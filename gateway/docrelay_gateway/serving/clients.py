"""What each agent client shows its model, and so which form of a reply it is sent."""

from typing import NamedTuple

from docrelay_gateway.calls.reply import Reply


class Client(NamedTuple):
    hides_text: bool = False  # it shows structuredContent, if there is any, in place of the text and pictures
    cuts_long_text: bool = False

    def gets_structured(self, form: str) -> bool:
        return form == "both" or (form == "auto" and not self.hides_text)

    def caution(self, reply: Reply) -> str | None:
        return reply.caution if self.cuts_long_text else None


# By how a client's name or User-Agent begins, in lower case.
CLIENTS = {
    "claude-code": Client(hides_text=True, cuts_long_text=True),
    "codex": Client(hides_text=True, cuts_long_text=True),
    "visual studio code": Client(hides_text=True),
    "code - oss": Client(hides_text=True),
    "vscodium": Client(hides_text=True),
}


def named(name: str) -> Client:
    return next((client for start, client in CLIENTS.items() if name.lower().startswith(start)), Client())
