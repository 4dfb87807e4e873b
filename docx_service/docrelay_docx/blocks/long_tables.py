"""A table too long for any reply is read as several blocks, which writing joins again."""

from collections.abc import Iterable

from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_runtime.json_size import json_size

MOST_WHOLE_CHARS = 150_000
PIECE_CHARS = 15_000  # so that a default batch of pieces is no longer than the longest whole table


def pieces(block: pb.Block) -> list[pb.Block]:
    """Only the first piece has the table's own formatting."""
    if not block.HasField("table") or json_size(block) <= MOST_WHOLE_CHARS:
        return [block]
    first = pb.Block(table=block.table)
    first.table.ClearField("rows")
    found, room = [first], PIECE_CHARS
    for row in block.table.rows:
        size = json_size(row)
        if size > room and found[-1].table.rows:
            found.append(pb.Block(table=pb.TableBlock(continued=True)))
            room = PIECE_CHARS
        found[-1].table.rows.append(row)
        room -= size
    return found


def joined(blocks: Iterable[pb.Block]) -> list[tuple[int, pb.Block]]:
    """Each whole block, with the position of its first piece."""
    whole: list[tuple[int, pb.Block]] = []
    for position, block in enumerate(blocks):
        if block.table.continued and whole and whole[-1][1].HasField("table"):
            whole[-1][1].table.rows.extend(block.table.rows)
        else:
            whole.append((position, block))
    return whole
