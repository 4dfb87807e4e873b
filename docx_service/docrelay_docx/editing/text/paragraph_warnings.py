"""Warnings about one paragraph, which all name it in the same way."""

from dataclasses import dataclass

from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings


@dataclass(frozen=True)
class ParagraphWarnings:
    """Adds to a call's warnings. With no index, or 0, they are about no paragraph in particular."""

    warnings: Warnings
    index: int | None = None

    def add(self, code: WarningCode, message: str) -> None:
        if self.index:
            self.warnings.add(code, f"Paragraph {self.index}: {message}", index=self.index)
        else:
            self.warnings.add(code, message)
