"""When two style names mean one style.

Word stores its built-in styles under English names in every language. Other programs store the name that they show.
"""

import re
from functools import lru_cache

TRANSLATIONS = {
    "normal": """standard standaard normale normál normální normalny normaali обычный звичайний 正文 內文 標準 표준
        defaultstyle defaultparagraphstyle""",
    "title": "titel titre título titolo tytuł název название заголовок 标题 標題 表題 제목",
    "subtitle": "untertitel ondertitel sous-titre subtítulo sottotitolo podtytuł подзаголовок 副标题 副標題 副題 부제",
    "heading": """überschrift titre título titolo kop rubrik overskrift otsikko nagłówek nadpis címsor başlık заголовок
        标题 標題 見出し 제목""",
    "bodytext": "textbody textkörper corpsdetexte textoindependiente corpodeltesto основнойтекст 正文文本 本文",
    "quote": "quotations zitat cita citação citazione citaat цитата 引用 引用文",
    "caption": "beschriftung légende epígrafe legenda didascalia bijschrift названиеобъекта 题注 図表番号",
    "listparagraph": "listenabsatz paragraphedeliste párrafodelista paragrafoelenco абзацсписка 列表段落 列出段落",
    "listbullet": "aufzählungszeichen listeàpuces listaconviñetas маркированныйсписок 列表项目符号 箇条書き",
    "listnumber": "listennummer listeànuméros listaconnúmeros нумерованныйсписок 列表编号 段落番号",
    "header": "kopfzeile en-tête encabezado cabeçalho intestazione koptekst верхнийколонтитул 页眉 ヘッダー",
    "footer": "fusszeile pieddepage piedepágina rodapé pièdipagina voettekst нижнийколонтитул 页脚 フッター",
    "footnotetext": "footnote fussnotentext notedebasdepage textonotapie текстсноски 脚注文本",
    "toc": "contents verzeichnis tm tdc sommario оглавление 目录 目次",
    "hyperlink": "internetlink lienhypertexte hipervínculo гиперссылка 超链接",
    "tablegrid": "tabellenraster grilledutableau tablaconcuadrícula сеткатаблицы 网格型",
}
ALWAYS_NUMBERED = ("heading", "toc")


def loose(name: str) -> str:
    """`Heading 1`, `heading 1` and `Heading1` are one style."""
    return name.replace(" ", "").casefold()


def _english(families: list[str]) -> dict[str, str]:
    return {word.casefold(): family for family in families for word in TRANSLATIONS[family].split()}


# "Titre" is the title, and "Titre 1" a heading.
BARE = _english([family for family in TRANSLATIONS if family not in ALWAYS_NUMBERED])
NUMBERED = _english([*ALWAYS_NUMBERED, "bodytext", "listbullet", "listnumber"])


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for `Heading 1`, `heading1` and `Überschrift 1`. What follows a comma is an alias."""
    key = loose(name.partition(",")[0])
    if numbered := re.fullmatch(r"(.+)([1-9])", key):
        return NUMBERED.get(numbered[1], numbered[1]) + numbered[2]
    return BARE.get(key, key)
