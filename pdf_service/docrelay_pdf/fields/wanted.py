"""A schema's fields, and what each is taken to mean."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from docrelay_pdf.fields.schema import Json, Schema
from docrelay_pdf.fields.vocabulary import key_of, tokens, vocabulary

PARTIES = {"seller": "seller", "buyer": "buyer", "bill_to": "buyer"}


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]+", " ", name)


@dataclass
class Field:
    schema: Schema
    name: str
    node: Any
    parent: "Field | None" = None

    @property
    def path(self) -> str:
        return f"{self.parent.path}.{self.name}" if self.parent and self.parent.name else self.name

    @cached_property
    def keywords(self) -> Json:
        return self.schema.flattened(self.node)

    @cached_property
    def type(self) -> str | None:
        declared = self.keywords.get("type")
        kinds = [kind for kind in (declared if isinstance(declared, list) else [declared]) if kind != "null"]
        if kinds and isinstance(kinds[0], str):
            return "number" if "number" in kinds else kinds[0]
        return "object" if self.keywords.get("properties") else "array" if "items" in self.keywords else None

    @cached_property
    def members(self) -> list["Field"]:
        """An object's fields. One that holds its own kind is followed once."""
        above, seen = self.parent, []
        while above:
            seen.append(above.node)
            above = above.parent
        properties = self.keywords.get("properties", {}).items()
        return [
            Field(self.schema, name, node, self)
            for name, node in properties
            if node is not False and not any(node is other and isinstance(node, dict) for other in [self.node, *seen])
        ]

    @cached_property
    def item(self) -> "Field":
        """What an array holds."""
        return Field(self.schema, "", self.keywords.get("items", True), self)

    @property
    def given_labels(self) -> list[str]:
        """The labels that the schema spells out."""
        title = self.keywords.get("title", "")
        is_new = key_of(title) not in ("", key_of(self.name))
        return [*self.keywords.get("x-labels", []), *([title] if is_new else [])]

    @property
    def labels(self) -> list[str]:
        """Every label, the most specific first."""
        own = [*self.given_labels, _spaced(self.name)]
        is_nested = self.parent and self.parent.name
        return [f"{_spaced(self.parent.name)} {own[-1]}", *own] if self.parent and is_nested else own

    @cached_property
    def concepts(self) -> set[str]:
        """What its name means, which brings in that meaning's labels in every language."""
        names = [self.keywords.get("title", ""), self.name]
        if self.parent and self.parent.name and not self.party:
            names.insert(0, f"{self.parent.name} {self.name}")
        if self.party and self.party[1] != self.name:
            names = [self.party[1]]
        return next(filter(None, map(vocabulary().concepts, names)), set())

    @property
    def is_named_with_its_parent(self) -> bool:
        """As invoice.number is. Its parent is then no section of the page."""
        return bool(self.parent and self.parent.name and vocabulary().concepts(f"{self.parent.name} {self.name}"))

    @cached_property
    def party(self) -> tuple[str, str] | None:
        """The party that it is about, and the rest of its name: vendor.email and vendor_email are the seller's."""
        for owner, rest in [(self.parent.name if self.parent else "", self.name), *self._splits()]:
            if roles := [PARTIES[concept] for concept in sorted(vocabulary().concepts(owner)) if concept in PARTIES]:
                last = _spaced(self.name).split()[-1:]
                is_address = not rest and last and "address" in vocabulary().concepts(last[0])  # billing_address
                return roles[0], last[0] if is_address else rest
        return None

    def _splits(self) -> list[tuple[str, str]]:
        name = _spaced(self.name)
        if vocabulary().concepts(name) - set(PARTIES):
            return []  # customer_number is a label in its own right
        return [(name[: word.end], name[word.end :].strip()) for word in tokens(name)]
