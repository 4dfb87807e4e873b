"""The operations of docx_edit, as short calls."""


def operation(name, **arguments):
    return {"op": name, **arguments}


def replace(find, replace, **options):
    return operation("replace_text", find=find, replace=replace, **options)


def rewrite(index, text, **options):
    return operation("replace_paragraph", index=index, text=text, **options)


def insert(index, text, **options):
    return operation("insert_paragraph_after", index=index, text=text, **options)


def delete(index, **options):
    return operation("delete_paragraph", index=index, **options)


def move(index, after, **options):
    return operation("move_paragraphs", index=index, after=after, **options)


def restyle(index, **settings):
    return operation("format", index=index, **settings)


def insert_row(index, *cells):
    return operation("insert_row_after", index=index, cells=list(cells))


def delete_row(index):
    return operation("delete_row", index=index)


def insert_column(index, *cells):
    return operation("insert_column_after", index=index, cells=list(cells))


def delete_column(index):
    return operation("delete_column", index=index)


def comment(index, text, **options):
    return operation("add_comment", index=index, text=text, **options)


def update_fields(**options):
    return operation("update_fields", **options)


def accept(**options):
    return operation("accept_changes", **options)


def reject(**options):
    return operation("reject_changes", **options)
