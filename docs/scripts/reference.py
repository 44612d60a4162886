"""Rewrite `docs/reference.md` from the source's text, so that every Python gives the same page."""

import ast
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Final

ROOT: Final = Path(__file__).parents[2]
PAGE: Final = ROOT / "docs" / "reference.md"
MODULES: Final = ("focdle", "focdle.spec", "focdle.testing", "mastermind", "mastermind.testing")


def _definition(module: str, name: str) -> tuple[Path, ast.stmt]:
    """Follow a name's imports to the statement that makes it."""
    path = ROOT / module.replace(".", "/")
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    for node in ast.parse(path.read_text("utf-8")).body:
        match node:
            case ast.ImportFrom(str(home), aliases) if name in [alias.name for alias in aliases]:
                return _definition(home, name)
            case (
                ast.FunctionDef(found)
                | ast.ClassDef(found)
                | ast.Assign([ast.Name(found)])
                | ast.AnnAssign(ast.Name(found))
            ) if found == name:
                return path, node
    raise LookupError(f"{module} has no {name}")


def _signature(node: ast.stmt) -> str:
    if isinstance(node, ast.FunctionDef):
        return f"{node.name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns or node)}"
    if not isinstance(node, ast.ClassDef):
        return ast.unparse(node).replace(": Final", "")
    fields = [ast.unparse(line) for line in node.body if isinstance(line, ast.AnnAssign)]
    for method in node.body:
        if isinstance(method, ast.FunctionDef) and method.name == "__init__":
            fields = list(map(ast.unparse, method.args.args[1:]))
    members = [ast.unparse(line.targets[0]) for line in node.body if isinstance(line, ast.Assign)]
    inside = ", ".join(fields or map(ast.unparse, node.bases))
    return f"class {node.name}({inside})" + (f": {', '.join(members)}" if members else "")


def _first_sentence(path: Path, node: ast.stmt) -> str:
    """Take it from the docstring, or else from the comment beside or above the statement."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        text = ast.get_docstring(node) or ""
    else:
        lines = path.read_text("utf-8").splitlines(keepends=True)
        above = re.findall(r"(?m)(?:^# .*\n)*\Z", "".join(lines[: node.lineno - 1]))[0]
        text = lines[node.lineno - 1].partition("  # ")[2] or above.replace("# ", "")
    if not text:
        raise LookupError(f"{path}, line {node.lineno}: a public name needs a sentence")
    return re.split(r"(?<=\.) (?=[A-Z`(])", " ".join(text.partition("\n\n")[0].split()))[0]


def _lines() -> Iterator[str]:
    yield "# Reference\n"
    yield "Every public name, linked to its source. `EllipsisType=...` means that you may leave the"
    yield "difficulty out: it is then the length of the rows if all are full, and otherwise 10."
    for module in MODULES:
        yield f"\n## {module}\n"
        for name in sorted(import_module(module).__all__, key=lambda n: (n[0].isupper(), n)):
            path, node = _definition(module, name)
            link = f"../{path.relative_to(ROOT).as_posix()}#L{node.lineno}"
            yield f"- [`{_signature(node)}`]({link})\\\n  {_first_sentence(path, node)}"


def page() -> str:
    return "\n".join(_lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
