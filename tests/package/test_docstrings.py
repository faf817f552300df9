"""Every module and every public name of the package says what it is for."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

import wearhouse

PACKAGE = Path(wearhouse.__file__).parent


def undocumented(body, prefix=""):
    """Yield the line and dotted name of each public definition that has no docstring."""
    for node in body:
        is_definition = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        if is_definition and not node.name.startswith("_"):
            if not ast.get_docstring(node):
                yield node.lineno, prefix + node.name
            if isinstance(node, ast.ClassDef):
                yield from undocumented(node.body, f"{prefix}{node.name}.")


def overrides_a_documented_method(path, name):
    owner, _, method = name.rpartition(".")
    if not owner:
        return False
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    try:
        module = import_module(".".join(parts))
    except ModuleNotFoundError as error:
        # Without the extra `spark`, there is no telling what its classes inherit.
        return error.name.startswith(("pyspark", "py4j", "dbt.adapters.spark"))
    bases = inspect.getmro(getattr(module, owner))[1:]
    return any(getattr(base, method).__doc__ for base in bases if method in vars(base))


def test_modules_and_public_names_have_docstrings():
    places = []
    for path in sorted(PACKAGE.rglob("*.py")):
        module = ast.parse(path.read_bytes())
        missing = [] if ast.get_docstring(module) else [(1, "the module")]
        places += [
            f"{path.relative_to(PACKAGE)}:{line}: {name}"
            for line, name in (*missing, *undocumented(module.body))
            if not overrides_a_documented_method(path, name)
        ]
    assert not places, "\n".join(["Say in a docstring what each does or returns:", *places])
