"""Formulas as trees, built on openpyxl's tokenizer."""

from collections.abc import Iterator
from dataclasses import dataclass

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError

from core.formulas.references import Reference, parse_reference

MAX_DEPTH = 100  # Excel itself stops at 64 nested functions.
COMPARISONS = ("=", "<>", "<", ">", "<=", ">=")
_BINDING = {**dict.fromkeys(COMPARISONS, 1), "&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5, ",": 6}


@dataclass(frozen=True, slots=True)
class Number:
    value: float
    text: str  # As written, with its sign or per cent mark.


@dataclass(frozen=True, slots=True)
class Literal:
    """Quoted text, TRUE or FALSE, or None for an argument left empty."""

    value: str | bool | None


@dataclass(frozen=True, slots=True)
class ErrorValue:
    text: str


@dataclass(frozen=True, slots=True)
class Name:
    """A defined name, or a reference to part of a table."""

    text: str


@dataclass(frozen=True, slots=True)
class Call:
    """A function. Brackets have the name "", an array "{", and a sign or per cent mark its own symbol."""

    name: str
    operands: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Operation:
    """Operands joined by operators that bind equally. It is flat, so that a long sum makes no deep tree."""

    operators: tuple[str, ...]
    operands: tuple["Node", ...]


Node = Number | Literal | ErrorValue | Name | Reference | Call | Operation


class _UnreadableError(Exception):
    pass


def parse(formula: str) -> Node | None:
    """The formula's tree, or None where it is not a formula that Excel would accept."""
    try:
        tokens = Tokenizer("=" + formula.removeprefix("=")).items
        return _Parser([token for token in tokens if token.type != Token.WSPACE]).whole()
    except (TokenizerError, _UnreadableError, IndexError, AssertionError):  # The tokenizer raises all but ours.
        return None


def walk(node: Node, parents: tuple[Call | Operation, ...] = ()) -> Iterator[tuple[Node, tuple[Call | Operation, ...]]]:
    """Every node in written order, with the nodes that enclose it, outermost first."""
    yield node, parents
    if isinstance(node, Call | Operation):
        for operand in node.operands:
            yield from walk(operand, (*parents, node))


def unbracketed(node: Node) -> Node:
    while isinstance(node, Call) and node.name == "" and len(node.operands) == 1:
        node = node.operands[0]
    return node


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens[::-1]

    def whole(self) -> Node:
        node = self.expression(0, 0)
        if self.tokens:
            raise _UnreadableError
        return node

    def next_is(self, kind: str) -> bool:
        return bool(self.tokens) and self.tokens[-1].type == kind

    def next_closes(self) -> bool:
        return self.tokens[-1].subtype == Token.CLOSE

    def next_binding(self) -> int:
        return _BINDING.get(self.tokens[-1].value, 0) if self.next_is(Token.OP_IN) else 0

    def expression(self, weakest: int, depth: int) -> Node:
        node = self.operand(depth)
        while (binding := self.next_binding()) > weakest:
            operators, operands = [], [node]
            while self.next_binding() == binding:
                operators.append(self.tokens.pop().value)
                operands.append(self.expression(binding, depth + 1))
            node = Operation(tuple(operators), tuple(operands))
        return node

    def operand(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise _UnreadableError
        token = self.tokens.pop()
        if token.type == Token.OP_PRE:
            node = self.operand(depth + 1)
            return node if token.value == "+" else _marked("-", node)
        node = self.call(token, depth) if token.subtype == Token.OPEN else _leaf(token)
        if self.next_is(Token.OP_POST):
            self.tokens.pop()
            node = _marked("%", node)
        if self.next_is(Token.OPERAND) and self.tokens[-1].subtype == Token.RANGE:
            # A range that starts with a function, as in INDEX(...):B9, or the intersection of two ranges.
            return Call(":", (node, self.operand(depth + 1)))
        return node

    def call(self, opener: Token, depth: int) -> Node:
        start, _, name = opener.value.removesuffix("(").rpartition(":")
        operands: list[Node] = []
        while not self.next_closes():
            operands.append(Literal(None) if self.next_is(Token.SEP) else self.expression(0, depth + 1))
            if self.next_is(Token.SEP):
                self.tokens.pop()
            elif not self.next_closes():
                raise _UnreadableError
        self.tokens.pop()
        call = Call(name.upper().removeprefix("_XLFN.").removeprefix("_XLWS."), tuple(operands))
        return Call(":", (parse_reference(start) or Name(start), call)) if start else call


def _marked(mark: str, node: Node) -> Node:
    if not isinstance(node, Number):
        return Call(mark, (node,))
    return Number(-node.value, f"-{node.text}") if mark == "-" else Number(node.value / 100, f"{node.text}%")


def _leaf(token: Token) -> Node:
    text = token.value
    if token.type != Token.OPERAND:
        raise _UnreadableError
    if token.subtype == Token.TEXT:
        return Literal(text[1:-1].replace('""', '"'))
    if token.subtype == Token.LOGICAL:
        return Literal(text == "TRUE")
    if token.subtype == Token.ERROR or text.endswith("#REF!"):
        return ErrorValue(text[text.rindex("#") :])
    if token.subtype == Token.NUMBER and text[0] in "0123456789.":
        return Number(float(text), text)
    return parse_reference(text.lstrip(":@")) or Name(text)
