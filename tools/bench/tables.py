"""Prints figures as Markdown."""
from statistics import geometric_mean

Table = dict[str, dict[str, float]]  # For each program, the value in each column.


def print_table(corner: str, table: Table, digits: int, mean_relative_to: str | None = None) -> None:
    columns = list(next(iter(table.values())))
    rows = [[corner, *columns], ["---", *["---:"] * len(columns)]]
    rows += [[name, *(f"{row[column]:.{digits}f}" for column in columns)] for name, row in table.items()]
    means = [geometric_mean(ratios(table, column, mean_relative_to).values()) for column in columns]
    rows.append([f"geomean / {mean_relative_to}" if mean_relative_to else "geomean", *(f"{m:.2f}" for m in means)])
    print(*(f"| {' | '.join(row)} |" for row in rows), sep="\n", end="\n\n", flush=True)


def ratios(table: Table, column: str, base: str | None) -> dict[str, float]:
    return {name: row[column] / (row[base] if base else 1) for name, row in table.items()}


def print_ratio(what: str, values: dict[str, float]) -> None:
    worst = max(values, key=lambda name: values[name])
    print(f"- {what}: {geometric_mean(values.values()):.2f}, at worst {values[worst]:.2f} ({worst})", flush=True)
