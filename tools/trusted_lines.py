"""Count the lines that a verdict of the Python checker rests on: `python -m tools.trusted_lines`."""

import ast
from pathlib import Path

CHECKER = Path(__file__).parent.parent / "checker"
# Each group's files, as patterns below checker/.
GROUPS = {
    "Core: syntax": ["core/syntax/*.py"],
    "Core: rules": ["core/rules/*.py"],
    "Core: machinery": ["core/compute/*.py"],
    "Further claims: rules": ["claims/**/*.py"],
    "Further claims: machinery": ["claims/**/compute/*.py"],
    "The way in, and the table of kinds": ["__init__.py", "safe_path.py", "kinds.py", "records.py"],
}


def groups() -> dict[str, list[Path]]:
    """Every trusted file, in the last group that matches it."""
    group_of = {path: name for name, globs in GROUPS.items() for glob in globs for path in CHECKER.glob(glob)}
    return {name: sorted(path for path in group_of if group_of[path] == name) for name in GROUPS}


def count(source: str) -> tuple[int, int]:
    """All the lines, and those that are not blank, a comment, a docstring or an import."""
    lines = source.splitlines()
    left_out: set[int] = set()
    for node in ast.walk(ast.parse(source)):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and (is_docstring or isinstance(node, ast.Import | ast.ImportFrom)):
            left_out.update(range(node.lineno, (node.end_lineno or node.lineno) + 1))
    code = [line.strip() for number, line in enumerate(lines, 1) if number not in left_out]
    return len(lines), sum(1 for line in code if line and not line.startswith("#"))


def main() -> None:
    print("| Part | Lines | Of them code |\n|---|---|---|")
    for name, paths in groups().items():
        counts = [count(path.read_text("utf-8")) for path in paths]
        print(f"| {name} | {sum(lines for lines, _ in counts):,} | {sum(code for _, code in counts):,} |")


if __name__ == "__main__":
    main()
