"""Writes a drawing anew without some glyphs, and without what lies under some boxes."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field

from pikepdf import Dictionary, Name, Object, Pdf, unparse_content_stream

from docrelay_pdf.geometry import Edges
from docrelay_pdf.writing.drawing import add_resource, copy_of, own_resources
from docrelay_pdf.writing.objects import Id
from docrelay_pdf.writing.redaction.content import marks
from docrelay_pdf.writing.redaction.content.interpreter import instruction
from docrelay_pdf.writing.redaction.content.model import Drawing, Glyph, Nested, covered_share
from docrelay_pdf.writing.redaction.content.paths import without_covered_paths
from docrelay_pdf.writing.redaction.content.pixels import blanked
from docrelay_pdf.writing.redaction.content.tags import TagFinder
from docrelay_pdf.writing.redaction.content.text import Changes, without_glyphs


@dataclass
class Eraser:
    """Forms and pictures are copied before they change, since they may be drawn elsewhere too."""

    pdf: Pdf
    tags: TagFinder
    glyphs: set[Glyph]
    boxes: list[Edges]
    # What must change in a drawing apart from what it shows, or None if nothing. Writing it anew drops its comments.
    unseen_changes: Callable[[Drawing], Changes | None]
    # By the original's id, what took its place. None for a picture that lay wholly under a box.
    copies: dict[Id, Object | None] = field(default_factory=dict)

    def erased(self, drawing: Drawing) -> tuple[bytes, Object] | None:
        """Its new content, compressed, and resources. None if nothing changes."""
        changes = without_glyphs(drawing, self.glyphs) | without_covered_paths(drawing, self.boxes)
        new_resources: dict[int, tuple[Name, Object]] = {}
        for picture in drawing.pictures:
            boxes = [box for box in self.boxes if covered_share(box, picture.edges)]
            if not boxes or picture.image is None:
                continue
            if any(covered_share(box, picture.edges) >= 1 for box in boxes):
                self.copies[picture.image.objgen] = None
                changes[picture.position] = []
            elif (image := blanked(self.pdf, picture.image, picture.matrix, boxes)) is not None:
                self.copies[picture.image.objgen] = image
                new_resources[picture.position] = (Name.XObject, image)
        for nested in drawing.nested:
            if (resource := self._erased_resource(nested)) is not None:
                new_resources[nested.position] = (nested.kind, resource)
        if changes or new_resources:
            changes |= marks.without_stand_ins(self.tags, drawing, changes.keys() | new_resources.keys())
        unseen = self.unseen_changes(drawing)
        if not changes and not new_resources and unseen is None:
            return None
        changes |= unseen or {}
        resources = own_resources(drawing.resources)
        for position, (kind, resource) in new_resources.items():
            item = drawing.instructions[position]
            name = add_resource(resources, kind, resource)
            changes[position] = [instruction(str(item.operator), *list(item.operands)[:-1], name)]
        kept = [new for position, old in enumerate(drawing.instructions) for new in changes.get(position, [old])]
        return zlib.compress(unparse_content_stream(kept)), resources

    def _erased_resource(self, nested: Nested) -> Object | None:
        erased = self.erased(nested.drawing)
        if erased is None:
            return None
        content, resources = erased
        stream = copy_of(self.pdf, nested.drawing.owner, content, Name.FlateDecode)
        stream.Resources = resources
        self.copies[nested.drawing.owner.objgen] = stream
        if nested.kind != Name.ExtGState:
            return stream
        mask = Dictionary(dict(nested.resource.SMask.items()) | {"/G": stream})
        return Dictionary(dict(nested.resource.items()) | {"/SMask": mask})
