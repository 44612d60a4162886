"""What each top-level statement of a file reads and sets, as far as its text shows.

That decides how long a statement is waited for, and what may still run after one has not finished.
"""

import ast
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Final

_FUNCTIONS: Final = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_DEFINITIONS: Final = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS: Final = (ast.Import, ast.ImportFrom)
_COMPREHENSIONS: Final = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FOREVER: Final = "while True"  # No variable has this name, so it can be listed among those read.
# Set-up may hand its work over in a file, where no variable shows that it is needed.
_SAVES: Final = {"open", ".open", ".save", ".savez", ".write_text", ".write_bytes", ".connect"}


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    reads: set[str]  # Global names, and attributes with a dot, also by way of what it calls.
    sets: set[str]  # Global names that it binds, or whose values it may change.
    spoils: set[str]  # Those of them that are left half done if it fails.
    is_needed: bool  # A wanted function depends on it.

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, _DEFINITIONS + _IMPORTS)

    def is_game(self, functions: Collection[str]) -> bool:
        """Tell a prompt, an endless loop or a use of the functions from set-up."""
        sets_up = self.is_definition or self.is_needed or self.reads & _SAVES
        return bool(self.reads & {"input", _FOREVER, *functions} and not sets_up)


def analyse(tree: ast.Module, wanted: Collection[str]) -> list[Statement]:
    """Describe a file's statements to a caller who wants these names from it."""
    defined = {node.name: node for node in tree.body if isinstance(node, _DEFINITIONS)}
    bodies = {name: _uses(node) for name, node in defined.items()}

    def reach(names: Iterable[str]) -> set[str]:
        found, fresh = set[str](), set(names)
        while fresh:
            found |= fresh
            fresh = {name for f in fresh & bodies.keys() for name in bodies[f][0]} - found
        return found

    # What the wanted functions set for themselves, such as a cache, is no part of the set-up.
    helpers = bodies.keys() - reach(wanted)
    modules = _imported(tree)
    uses = []
    for node in tree.body:
        (reads, sets), (passed, filled) = _uses(node), _passed(node, defined)
        if isinstance(node, _DEFINITIONS):
            sets = {node.name}
        else:
            reads = reach(reads)
            sets = sets.union(filled, *(bodies[f][1] for f in reads & helpers))
            sets -= modules - _imported(node)  # A call of `random.seed` is no set-up.
        uses.append((reads, sets | (passed - modules), sets))
    needed = reach(wanted)
    while more := {name for reads, sets, _ in uses if sets & needed for name in reads} - needed:
        needed |= more
    pairs = zip(tree.body, uses, strict=True)
    return [Statement(node, *use, is_needed=bool(use[1] & needed)) for node, use in pairs]


def _uses(node: ast.AST) -> tuple[set[str], set[str]]:
    """Find the names that a node reads, and those that it sets, leaving out its own locals."""
    reads, sets = set[str](), _changed(node)
    for child in ast.iter_child_nodes(node):
        more_reads, more_sets = _uses(child)
        reads |= more_reads
        sets |= more_sets
    match node:
        case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
            reads.add(name)
        case ast.Name(name):
            sets.add(name)
        case ast.alias(name, alias):
            sets.add(alias or name.partition(".")[0])
        case ast.Attribute(_, attribute, ast.Load()):
            reads.add(f".{attribute}")
        case ast.While(ast.Constant()):
            reads.add(_FOREVER)
    own = _locals(node)
    return reads - own, (sets - own) | ({node.name} if isinstance(node, _DEFINITIONS) else set())


def _imported(node: ast.AST) -> set[str]:
    return {name for n in ast.walk(node) if isinstance(n, ast.alias) for name in _uses(n)[1]}


def _locals(node: ast.AST) -> set[str]:
    if isinstance(node, _COMPREHENSIONS):
        inside = [part for loop in node.generators for part in ast.walk(loop.target)]
    elif isinstance(node, _FUNCTIONS):
        inside = list(ast.walk(node))
    else:
        return set()
    bound = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    bound |= {n.arg for n in inside if isinstance(n, ast.arg)}
    return bound.difference(*(n.names for n in inside if isinstance(n, ast.Global)))


def _changed(node: ast.AST) -> set[str]:
    match node:
        case ast.Attribute(value, _, ast.Store()) | ast.Subscript(value, _, ast.Store()):
            return _base(value)
        case ast.Expr(ast.Call(ast.Attribute(value))):  # No result is kept, so it has an effect.
            return _base(value)
    return set()


def _base(node: ast.expr) -> set[str]:
    """Find `table` in `table[key].part` or `table.get(key)`."""
    match node:
        case ast.Name(name):
            return {name}
        case ast.Attribute(inner) | ast.Subscript(inner) | ast.Call(inner):
            return _base(inner)
    return set()


def _passed(node: ast.AST, own: Mapping[str, ast.AST], depth: int = 1) -> tuple[set[str], set[str]]:
    """Find what a statement such as `fill(table)` may change, and what it is seen to change."""
    match node:
        case ast.Expr(ast.Call(ast.Name(name), arguments)) if name in own:
            called = own[name]
            changed = {n for part in ast.walk(called) for n in _changed(part)}
            for part in ast.walk(called) if depth else []:  # It may pass the table on.
                changed |= _passed(part, own, depth - 1)[1]
            parameters = called.args.args if isinstance(called, ast.FunctionDef) else []
            pairs = zip(parameters, arguments, strict=False)
            filled = {n for p, given in pairs if p.arg in changed for n in _base(given)}
            return {given.id for given in arguments if isinstance(given, ast.Name)}, filled
    return set(), set()
