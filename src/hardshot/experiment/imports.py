"""Hashing the code that a module runs, by reading its imports rather than running them."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, find_spec, resolve_name
from pathlib import Path

from hardshot.errors import HardshotError
from hardshot.seeding import digest

_DISTRIBUTIONS = {"sklearn": "scikit-learn", "ruamel": "ruamel.yaml"}


def code_hashes(*roots: str) -> dict[str, str]:
    """Map each module that `roots` reach to a hash of its text, and each library to its version.

    Hardshot, the roots' own packages and modules outside site-packages are read, not versioned.
    """
    for root in roots:
        if _spec(root) is None:
            raise HardshotError(f"There is no module '{root}'. Check the import path.")
    followed = {"hardshot", *(root.partition(".")[0] for root in roots)}
    hashes: dict[str, str] = {}
    waiting, seen = list(roots), set()
    while waiting:
        name = waiting.pop()
        package = name.partition(".")[0]
        if name in seen or package in sys.stdlib_module_names:
            continue
        seen.add(name)
        if package not in followed and _is_installed(package):
            hashes[package] = _version(package)
        elif spec := _spec(name):
            waiting += filter(None, [name.rpartition(".")[0]])
            if spec.origin and spec.origin.endswith(".py"):
                hashes[name], imported = _read(Path(spec.origin), spec.parent or "")
                waiting += imported
    return dict(sorted(hashes.items()))


@cache
def _spec(name: str) -> ModuleSpec | None:
    parent_name = name.rpartition(".")[0]
    if not parent_name:
        return find_spec(name)
    parent = _spec(parent_name)
    if parent is None or parent.submodule_search_locations is None:
        return None
    return PathFinder.find_spec(name, list(parent.submodule_search_locations))


@cache
def _is_installed(package: str) -> bool:
    spec = _spec(package)
    places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
    return any({"site-packages", "dist-packages"} & set(Path(p).parts) for p in places if p)


@cache
def _version(package: str) -> str:
    try:
        return metadata.version(_DISTRIBUTIONS.get(package, package))
    except metadata.PackageNotFoundError:
        # This scan of every distribution is slow, and so comes last.
        owners = metadata.packages_distributions().get(package, [])
        return " ".join(sorted(map(metadata.version, owners)))


@cache
def _read(path: Path, package: str) -> tuple[str, list[str]]:
    try:
        source = decode_source(path.read_bytes())
        return digest(source), list(_imports(ast.parse(source), package))
    except SyntaxError as error:
        raise HardshotError(f"{path}:{error.lineno}: {error.msg}.") from None


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    """An import is a statement, so expressions, which are most of a tree, are not entered."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif not isinstance(node, ast.expr):
            yield from _imports(node, package)
