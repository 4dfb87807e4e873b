"""A schema's fields, and what each is taken to mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from docrelay_pdf.fields.schema.json_schema import Json, Schema
from docrelay_pdf.fields.vocabulary import key_of, tokens, vocabulary

PARTIES = {"seller": "seller", "buyer": "buyer", "bill_to": "buyer"}
QUOTED = re.compile(r"(?<!\w)[\"'“„‘«`]([^\"'“”‘’«»`]{2,60})[\"'“”’»`]")
CLAUSE_END = re.compile(r"[,;:(]|\.(?: |$)| (?:as|in|on|that|which|if|from|printed|shown) ")
ARTICLE = re.compile(r"(?i)^(?:the|an?) ")
LONGEST_DESCRIPTION = 500  # characters that are looked at
MOST_WORDS_IN_A_HINT = 6


class PartyDetail(NamedTuple):
    """What vendor.email and vendor_email ask for: the role is "seller", and the detail "email"."""

    role: str
    detail: str


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]+", " ", name)


@dataclass
class Field:
    schema: Schema
    name: str
    node: Any
    parent: "Field | None" = None

    @property
    def parent_name(self) -> str:
        """Empty at the top of the schema, and in an array's item."""
        return self.parent.name if self.parent else ""

    @property
    def path(self) -> str:
        return f"{self.parent.path}.{self.name}" if self.parent and self.parent_name else self.name

    @cached_property
    def keywords(self) -> Json:
        return self.schema.flattened(self.node)

    @cached_property
    def type(self) -> str | None:
        declared = self.keywords.get("type")
        types = declared if isinstance(declared, list) else [declared]
        types = [name for name in types if name != "null"]
        if types and isinstance(types[0], str):
            return "number" if "number" in types else types[0]
        if self.keywords.get("properties"):
            return "object"
        return "array" if "items" in self.keywords else None

    @property
    def is_numeric(self) -> bool:
        return self.type in ("number", "integer")

    @cached_property
    def members(self) -> list["Field"]:
        """An object's fields. One that holds its own kind is followed once."""
        above: set[int] = set()
        field: Field | None = self
        while field:
            if isinstance(field.node, dict):
                above.add(id(field.node))
            field = field.parent
        return [
            Field(self.schema, name, node, self)
            for name, node in self.keywords.get("properties", {}).items()
            if node is not False and id(node) not in above
        ]

    def leaves(self) -> Iterator["Field"]:
        """Every field under this one that is not an object."""
        for member in self.members:
            yield from member.leaves() if member.members else [member]

    @cached_property
    def item(self) -> "Field":
        """What an array holds."""
        return Field(self.schema, "", self.keywords.get("items", True), self)

    @property
    def given_labels(self) -> list[str]:
        """The labels that the schema spells out."""
        labels = list(self.keywords.get("x-labels", []))
        title = self.keywords.get("title", "")
        if key_of(title) not in ("", key_of(self.name)):
            labels.append(title)
        return labels

    @property
    def labels(self) -> list[str]:
        """Every label, the most specific first."""
        labels = [*self.given_labels, _spaced(self.name)]
        if self.parent_name:
            labels.insert(0, f"{_spaced(self.parent_name)} {_spaced(self.name)}")
        return labels

    @cached_property
    def concepts(self) -> set[str]:
        """What its name means, which brings in that meaning's labels in every language."""
        names = [self.keywords.get("title", ""), self.name]
        if self.parent_name and not self.party:
            names.insert(0, f"{self.parent_name} {self.name}")
        if self.party and self.party.detail != self.name:
            names = [self.party.detail]
        if self.party and not self.is_numeric and "tax" in vocabulary().concepts(self.party.detail):
            return {"tax_id"}  # a party's "vat" is its number
        return next(filter(None, map(vocabulary().concepts, names)), set())

    @cached_property
    def hints(self) -> list[str]:
        """What its description may say is printed: the words that it quotes, and its first few."""
        description = self.keywords.get("description", "")[:LONGEST_DESCRIPTION]
        opening = ARTICLE.sub("", CLAUSE_END.split(description)[0]).strip()
        quoted = [match[1] for match in QUOTED.finditer(description)]
        return [hint for hint in [*quoted, opening] if key_of(hint) and len(hint.split()) <= MOST_WORDS_IN_A_HINT]

    def as_described(self) -> list["Field"]:
        """The same field under each name that its description suggests."""
        return [Field(self.schema, hint, self.node, self.parent) for hint in self.hints]

    @property
    def is_named_with_its_parent(self) -> bool:
        """As invoice.number is. Its parent is then no section of the page."""
        return bool(self.parent_name and vocabulary().concepts(f"{self.parent_name} {self.name}"))

    @cached_property
    def party(self) -> PartyDetail | None:
        if self.parent and self.parent.party and "address" in self.parent.concepts:
            return PartyDetail(self.parent.party.role, self.name)
        for owner, detail in [(self.parent_name, self.name), *self._splits()]:
            roles = [PARTIES[concept] for concept in sorted(vocabulary().concepts(owner)) if concept in PARTIES]
            if roles:
                return PartyDetail(roles[0], detail or self._word_for_address())
        return None

    def _word_for_address(self) -> str:
        """The whole of billing_address is a party's label, and yet it asks for the address."""
        words = _spaced(self.name).split()
        return words[-1] if words and "address" in vocabulary().concepts(words[-1]) else ""

    def _splits(self) -> list[tuple[str, str]]:
        """The name, cut in two after each of its words."""
        name = _spaced(self.name)
        if vocabulary().concepts(name) - {*PARTIES, "likely_seller", "likely_buyer"}:
            return []  # customer_number is a label in its own right
        return [(name[: word.end], name[word.end :].strip()) for word in tokens(name)]
