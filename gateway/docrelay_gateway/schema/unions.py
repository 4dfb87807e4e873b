"""What a model is told about the members of a union, such as the operations of docx_edit.

The tool list has each member's signature and the first sentence of its comment. An error has all of its comments.
"""

from docrelay.v1 import options_pb2
from docrelay_gateway.schema import shapes
from docrelay_runtime.declared import AnyDescriptor, is_required, option

HELP = "help"


def signatures(union: AnyDescriptor) -> str:
    """For the tool's description."""
    heading = f'Each {shapes.union_tag(union)} and its keys (? is optional; add "{HELP}": true to have them explained):'
    return "\n".join([heading, *map(_signature, union.fields)])


def summaries(union: AnyDescriptor) -> str:
    """For the tag's description. It passes over members that are `undescribed` in the union."""
    lines = []
    for member in union.fields:
        if not option(member, options_pb2.undescribed):
            first_sentence = shapes.comment(member.message_type).partition(". ")[0].removesuffix(".")
            lines.append(f"{member.name}: {first_sentence}")
    return "\n".join(lines)


def full_help(member: AnyDescriptor) -> str:
    lines = [f"{_signature(member)}: {shapes.comment(member.message_type)}"]
    for name, field in shapes.public_fields(member.message_type).items():
        choices = f" ({', '.join(shapes.enum_values(field.enum_type))})" if field.enum_type else ""
        lines.append(f"{name}{choices}: {shapes.comment(field)}")
    return "\n".join(lines)


def _signature(member: AnyDescriptor) -> str:
    fields = shapes.advertised(shapes.public_fields(member.message_type))
    keys = [name if is_required(field) else f"{name}?" for name, field in fields.items()]
    return f"{member.name} {{{', '.join(keys)}}}"
