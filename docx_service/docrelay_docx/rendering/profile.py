"""The settings that LibreOffice runs with: no macros, no following of links, and no way to reach a server."""

from collections.abc import Mapping
from pathlib import Path

SETTINGS = {
    "Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "MacroSecurityLevel": "3",
        "DisableActiveContent": "true",
        "BlockUntrustedRefererLinks": "true",
    },
}
# This shrinks every page, so it is only for a file that has comments.
COMMENTS_IN_MARGIN = {"Writer/Print/Content": {"Note": "4"}}
# The only kinds of address that it can open. Its .doc reader fetches linked pictures whatever the settings above say.
PROVIDERS = {
    "file": "FileContentProvider",
    "vnd.sun.star.pkg": "PackageContentProvider",
    "vnd.sun.star.zip": "PackageContentProvider",
    "vnd.sun.star.tdoc": "TransientDocumentsContentProvider",
    "vnd.sun.star.expand": "ExpandContentProvider",
}
PROVIDERS_PATH = "/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys"


def write(profile: Path, with_comments: bool = False) -> None:
    settings = SETTINGS | COMMENTS_IN_MARGIN if with_comments else SETTINGS
    items = [_item(f"/org.openoffice.Office.{path}", _properties(values)) for path, values in settings.items()]
    providers = "".join(
        _new_node(
            scheme, _properties({"ServiceName": f"com.sun.star.ucb.{name}", "URLTemplate": scheme, "Arguments": ""})
        )
        for scheme, name in PROVIDERS.items()
    )
    items.append(_item(PROVIDERS_PATH, _new_node("Office", f'<node oor:name="ProviderData">{providers}</node>')))
    user = profile / "user"
    user.mkdir(parents=True, exist_ok=True)
    xml = f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{"".join(items)}</oor:items>'
    (user / "registrymodifications.xcu").write_text(xml)


def _item(path: str, content: str) -> str:
    return f'<item oor:path="{path}">{content}</item>'


def _new_node(name: str, content: str) -> str:
    return f'<node oor:name="{name}" oor:op="replace">{content}</node>'


def _properties(values: Mapping[str, str]) -> str:
    return "".join(f'<prop oor:name="{name}"><value>{value}</value></prop>' for name, value in values.items())
