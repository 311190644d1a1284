"""Imports go one way, and only training needs PyTorch."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "src/midsentence"
LAYERS = [
    *("errors", "arguments", "files", "docstrings", "regions", "text", "values", "results"),
    *("editing", "decoding", "engine"),
    *("transcripts", "dialogue", "actions", "update", "stream", "pictures", "papers", "formats", "parser"),
    *("corpus", "speech", "evaluation", "training", "integrations", "web", "cli", "__init__", "__main__"),
]


def imports(path):
    """Less those that are made only for type checking."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_CHECKING")]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", sorted({path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}))
def test_a_module_imports_only_from_those_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer.removesuffix(".py")) + 1]
    for path in [PACKAGE / layer] if layer.endswith(".py") else (PACKAGE / layer).rglob("*.py"):
        for name in imports(path):
            assert name[0] != "midsentence" or name[1] in allowed, f"{path} imports {'.'.join(name)}"
            assert name[0] != "torch" or layer == "training", f"{path} imports torch"
