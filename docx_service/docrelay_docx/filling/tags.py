"""The conditions and loops of template engines, which fill does not run."""

import re

TAG = re.compile(
    r"""
    \{%[^{}\n]{0,200}%\} | \{\#[^{}\n]{0,200}\#\}                   # Jinja
    | \{\{?\s*(?:[\#^?][^\W\d][^{}\n]{0,200}|/[\w .]{0,80})\}\}?    # Mustache, Handlebars, docxtemplater
    | \{\{\s*else\s*\}\}
    | \{\s*(?:(?:IF|FOR|EXEC|INS)\s|\$\w)[^{}\n]{0,200}\}           # docx-templates
    | \{\s*(?:ELSE|END-?(?:IF|FOR)\b[^{}\n]{0,80})\}
    """,
    re.VERBOSE,
)
# Mail-merge engines mark a repeated region with merge fields of these names.
REGION_NAME = re.compile(r"(?:Table(?:Start|End)|(?:Begin|End)Group):|[#@]")
