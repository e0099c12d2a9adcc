"""Digests of the code that a job runs. Snakemake does not follow imports, so this does."""

import ast
import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from regbench.errors import InputError
from regbench.language.record import DATA_FILE
from regbench.pipeline.receipts.digests import Digests
from regbench.storage.files import digest

PACKAGE = Path(__file__).parents[2]
_DATA_SUFFIXES = (".bib", ".css", ".csv", ".html", ".js", ".json", ".tex", ".toml", ".tsv", ".txt")


def code_digest(names: Sequence[str], digests: Digests) -> str:
    """Digest regbench's modules with all that they import, and any files named by a path."""
    modules = [name for name in names if not name.endswith(".py")]
    plugin = [digests.about(Path(n), _plugin_syntax) for n in names if n.endswith(".py")]
    modules += [module for _, imported in plugin for module in imported]
    return digest([closure(tuple(modules), digests), [syntax for syntax, _ in plugin]])


def imports_of(file: Path, digests: Digests) -> list[str]:
    """List the modules that a plugin's file imports."""
    return list(digests.about(file, _plugin_syntax)[1])


def imported_packages(names: Sequence[str], digests: Digests) -> set[str]:
    """List the top-level packages that these modules or files import, also through regbench's."""
    imported = [
        n for name in names if name.endswith(".py") for n in imports_of(Path(name), digests)
    ]
    ours = closure((*imported, *(name for name in names if not name.endswith(".py"))), digests)
    imported += [
        name for file in map(source_file, ours) if file for name in _analysed(file, digests)[1]
    ]
    return {name.partition(".")[0] for name in imported} - {"", "regbench"}


@cache
def closure(modules: tuple[str, ...], digests: Digests) -> dict[str, str]:
    """Digest each module of regbench that these bring in, with its package's data files."""
    reached: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in reached and (file := source_file(module)):
            reached[module], imported = _analysed(file, digests)
            waiting += [*imported, module.rpartition(".")[0]]
        elif module not in reached and (folder := _language_without_code(module)):
            reached[module] = digest(list(map(digests.file, _data_files(folder))))
    return reached


def _language_without_code(module: str) -> Path | None:
    package, _, code = module.rpartition(".")
    folder = PACKAGE / "language" / code
    return folder if package == "regbench.language" and (folder / DATA_FILE).exists() else None


@cache
def source_file(module: str) -> Path | None:
    package, *parts = module.split(".")
    place = PACKAGE.joinpath(*parts)
    files = [place / "__init__.py", place.with_suffix(".py")] if package == "regbench" else []
    return next(filter(Path.is_file, files), None)


@cache
def _analysed(file: Path, digests: Digests) -> tuple[str, list[str]]:
    syntax, imported = digests.about(file, _library_syntax)
    data = _data_files(file.parent) if file.name == "__init__.py" else ()
    return digest([syntax, *map(digests.file, data)]), imported


def _data_files(package: Path) -> Iterator[Path]:
    """List a package's data files, such as templates. An inner package or language has its own."""
    for folder, subfolders, names in os.walk(package):
        subfolders[:] = sorted(
            name
            for name in subfolders
            if not name.startswith(("_", "."))
            and not any(Path(folder, name, own).exists() for own in ("__init__.py", DATA_FILE))
        )
        yield from (Path(folder, n) for n in sorted(names) if n.endswith(_DATA_SUFFIXES))


def _parsed(file: Path) -> ast.Module:
    try:
        return ast.parse(file.read_bytes())
    except SyntaxError as error:
        raise InputError(f"is not valid Python: {error.msg}", file, error.lineno) from None


def _plugin_syntax(file: Path) -> tuple[str, list[str]]:
    """Summarise a user's file. Its docstrings count, since some libraries make prompts of them."""
    return _summary(_parsed(file))


def _library_syntax(file: Path) -> tuple[str, list[str]]:
    tree = _parsed(file)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [line for line in node.body if not _is_inert(line)]
    return _summary(tree)


def _is_inert(line: ast.stmt) -> bool:
    """Say whether a statement is a docstring, is only for the type checker, or sets the version."""
    match line:
        case ast.Expr(ast.Constant()) | ast.If(ast.Name("TYPE_CHECKING"), orelse=[]):
            return True
        case ast.Assign([ast.Name("__version__")]):
            return True
    return False


def _summary(tree: ast.Module) -> tuple[str, list[str]]:
    imported = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = "." * node.level + (node.module or "")
            imported += [base, *(f"{base.removesuffix('.')}.{alias.name}" for alias in node.names)]
    return digest([_outline(node) for node in ast.walk(tree)]), imported


def _outline(node: ast.AST) -> list[Any]:
    """Describe a node alike under every Python, as a conda env needs. `ast.dump` does not."""

    def shape(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(shape, value))
        return type(value).__name__ if isinstance(value, ast.AST) else repr(value)

    fields = ((name, value) for name, value in ast.iter_fields(node) if value not in (None, []))
    return [type(node).__name__, *([name, shape(value)] for name, value in fields)]
