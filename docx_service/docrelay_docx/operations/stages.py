"""When an operation runs, and whether its changes are tracked."""

from enum import IntEnum, auto


class Stage(IntEnum):
    """Operations are planned in this order, and within a stage in the caller's."""

    # These two come first, so that a replace_text over the whole file knows which paragraphs to pass by.
    DELETE = auto()
    REWRITE = auto()
    # Any other change to content.
    EDIT = auto()
    # Comments, and decisions on tracked changes.
    ANNOTATE = auto()
    # Content that depends on the outcome of the stages above, such as a bound control's text.
    UPDATE = auto()
    # Fields, which may quote any of that.
    REFRESH = auto()
    # Work on the finished file as a whole.
    FINISH = auto()


# The operations of a round are planned against one state of the document, and then applied together. So the first
# round sees the file as the caller did, and each later one sees what the rounds before it left, with new indices.
ROUNDS = (
    {Stage.DELETE, Stage.REWRITE, Stage.EDIT, Stage.ANNOTATE},
    {Stage.UPDATE},
    {Stage.REFRESH},
    {Stage.FINISH},
)
# In a tracked call, what these change becomes a redline, and is proved.
TRACKED_STAGES = {Stage.DELETE, Stage.REWRITE, Stage.EDIT, Stage.UPDATE, Stage.REFRESH}
