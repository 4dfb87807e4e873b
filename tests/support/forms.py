"""Builds content controls and legacy form fields."""

from tests.support.word import control, field_mark, run

PROMPT_STYLE = '<w:rStyle w:val="PlaceholderText"/>'
STORE = "{11111111-2222-3333-4444-555555555555}"


def tagged(tag, *items, settings=""):
    return control(*items, properties=f'<w:tag w:val="{tag}"/>{settings}')


def blank(tag, kind="<w:text/>", prompt="Click here", bound=""):
    """A control that shows its prompt."""
    return tagged(tag, run(prompt, PROMPT_STYLE), settings=f"<w:showingPlcHdr/>{bound}{kind}")


def binding(xpath, prefix="w"):
    return f'<{prefix}:dataBinding w:xpath="{xpath}" w:storeItemID="{STORE}"/>'


def data(xml):
    """The `others` of a file whose controls are bound to this XML."""
    return {"data.xml": ("customXml", xml)}


def date(picture, language="en-GB", stored="dateTime"):
    return (
        f'<w:date><w:dateFormat w:val="{picture}"/><w:lid w:val="{language}"/>'
        f'<w:storeMappedDataAs w:val="{stored}"/><w:calendar w:val="gregorian"/></w:date>'
    )


def choices(kind="dropDownList", **options):
    items = "".join(f'<w:listItem w:displayText="{shown}" w:value="{stored}"/>' for shown, stored in options.items())
    return f'<w:{kind}><w:listItem w:value="Choose an item."/>{items}</w:{kind}>'


def checkbox(tag, bound="", on="2612", font="MS Gothic"):
    states = (
        f'<w14:checkedState w14:val="{on}" w14:font="{font}"/><w14:uncheckedState w14:val="2610" w14:font="MS Gothic"/>'
    )
    return tagged(tag, "☐", settings=f'{bound}<w14:checkbox><w14:checked w14:val="0"/>{states}</w14:checkbox>')


def section(tag, *items, bound=""):
    """Each item is XML: blocks or rows."""
    wrapped = (control(item, properties="<w15:repeatingSectionItem/>") for item in items)
    return tagged(tag, *wrapped, settings=f"{bound}<w15:repeatingSection/>")


def form_field(name, code, settings, result=None):
    facts = f'<w:ffData><w:name w:val="{name}"/>{settings}</w:ffData>'
    begin = f'<w:r><w:fldChar w:fldCharType="begin">{facts}</w:fldChar></w:r>'
    shown = "" if result is None else field_mark("separate") + run(result)
    return f'{begin}<w:r><w:instrText xml:space="preserve"> {code} </w:instrText></w:r>{shown}{field_mark("end")}'
