"""Times every model, method, loader and subcommand through the command line, as markdown tables.

Use an idle machine, with the named datasets in AUGBENCH_DATA.
"""

import argparse
import csv
import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from commands import BUILT, HERE, CommandError, Training, program, run, train

Table = Iterator[tuple[object, ...]]  # the header, and then the rows

NODE_SETS = ("cora", "cs")
GRAPH_SETS = ("proteins", "dd")
GRAPH_METHODS = {"dropedge", "mixup", "g_mixup"}
# On D&D an epoch of the first takes minutes, and the set-up of the second one.
SLOW_MODELS = {"diffpool": ("imdb_m", "proteins"), "eigenpool": ("proteins", "nci1")}
LEAST_SECONDS = 0.5
LARGE_NODES = 20_000  # of a generated graph
CORE_REPEATS = 3


@dataclass(frozen=True)
class Cell:
    dataset: str
    model: str = "gcn"
    method: str = "vanilla"
    settings: str = ""

    def flags(self, epochs: int | None = None) -> list[str]:
        settings = [self.settings, f"epochs={epochs}" if epochs else ""]
        # One fold, where the standard rule would train ten.
        split = "81/9/10" if self.dataset in (*GRAPH_SETS, "imdb_m", "nci1") else "standard"
        return [
            *(f"--{key}={getattr(self, key)}" for key in ("dataset", "model", "method")),
            f"--split={split}",
            *(f"--set={each}" for each in settings if each),
        ]


@dataclass(frozen=True)
class EpochTiming:
    epochs: int
    ms_per_epoch: float
    peak_mb: float


class Survey:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.args, self.augbench, self.scratch = args, args.augbench, scratch
        self.listing = run(self.augbench, "list").output

    def list_components(self, kind: str) -> list[tuple[str, bool, bool]]:
        """Each model's or method's name, whether it is for graphs, and whether it has epochs."""
        entries = re.findall(rf"^{kind} (\w+)( \(for sets)?.*\n((?: .*\n)*)", self.listing, re.M)
        return [
            (name, bool(for_graphs), "  epochs=" in options)
            for name, for_graphs, options in entries
            if re.search(self.args.rows, name)
        ]

    def planted(self, nodes: int) -> str:
        directory = self.scratch / f"planted_{nodes}"
        if not directory.exists():
            writer = HERE.parent / "search/planted_graph.py"
            run(sys.executable, writer, "write", directory, f"--nodes={nodes}")
        return str(directory)

    def measure_epoch_time(
        self, cell: Cell, epochs: int = 0, variables: Mapping[str, str] = {}
    ) -> EpochTiming:
        """A long run less one of a single epoch, so that set-up cancels.

        Without `epochs`, it is made as long as a steady figure needs.
        """

        def measure_time(count: int) -> Training:
            return train(self.augbench, *cell.flags(count), "--jobs=1", variables=variables)

        short = measure_time(1)
        count = epochs or 2 + int(LEAST_SECONDS / short.train_seconds)
        while True:
            long = measure_time(count)
            seconds = long.train_seconds - short.train_seconds
            if epochs or seconds >= LEAST_SECONDS or long.epochs < count:
                return EpochTiming(count, 1e3 * seconds / (long.epochs - 1), long.command.peak_mb)
            count = int(count * 1.5 * LEAST_SECONDS / max(seconds, LEAST_SECONDS / 10)) + 1

    def models(self) -> Table:
        yield "Model", "Data", "ms/epoch", "MB"
        for model, for_graphs, has_epochs in self.list_components("Model"):
            for dataset in SLOW_MODELS.get(model, GRAPH_SETS) if for_graphs else NODE_SETS:
                if has_epochs:
                    timing = self.measure_epoch_time(Cell(dataset, model))
                    yield model, dataset, timing.ms_per_epoch, timing.peak_mb
                else:
                    whole = train(self.augbench, *Cell(dataset, model).flags(), "--jobs=1")
                    milliseconds = 1e3 * whole.train_seconds
                    yield f"{model}, a whole run", dataset, milliseconds, whole.command.peak_mb

    def methods(self) -> Table:
        yield "Method", "Model", "Data", "ms/epoch", "MB"
        for method, _, _ in self.list_components("Method"):
            cells = [Cell(dataset, "gcn", method) for dataset in NODE_SETS if method != "g_mixup"]
            cells += [
                Cell(dataset, "gin", method) for dataset in GRAPH_SETS if method in GRAPH_METHODS
            ]
            for cell in cells:
                timing = self.measure_epoch_time(cell)
                yield method, cell.model, cell.dataset, timing.ms_per_epoch, timing.peak_mb

    def shapes(self) -> Table:
        yield "Data", "Model", "Method", "Settings", "ms/epoch", "With AVX2 alone"
        dense = self.planted(LARGE_NODES)
        for cell in (
            Cell("pubmed"),
            Cell("pubmed", settings="layers=16"),
            Cell("pubmed", settings="hidden=37"),
            Cell("pubmed", settings="hidden=250"),
            Cell("pubmed", settings="input_dropout=0.5"),
            Cell("pubmed", "jknet", "mixup", "layers=8"),
            Cell("pubmed", "gat", settings="heads=3,hidden=5"),
            Cell("computers"),
            Cell(dense),
            Cell(dense, method="mhaug"),
            Cell("dd", "gin", settings="hidden=37"),
        ):
            best = self.measure_epoch_time(cell)
            avx2 = self.measure_epoch_time(cell, best.epochs, {"ATEN_CPU_CAPABILITY": "avx2"})
            names = Path(cell.dataset).name, cell.model, cell.method, cell.settings
            yield *names, best.ms_per_epoch, avx2.ms_per_epoch

    def growth(self) -> Table:
        yield "Method", "ms/epoch", "At ten times the size", "Ratio", "Added MB", "At ten times"
        idle_mb = run(self.augbench, "list").peak_mb
        for method, _, _ in self.list_components("Method"):
            if method == "g_mixup":
                continue
            large = self.measure_epoch_time(Cell(self.planted(LARGE_NODES), method=method))
            # The same number of epochs for both, since MH-Aug accepts less as it goes.
            small = self.measure_epoch_time(
                Cell(self.planted(LARGE_NODES // 10), method=method), large.epochs
            )
            times = small.ms_per_epoch, large.ms_per_epoch
            added = small.peak_mb - idle_mb, large.peak_mb - idle_mb
            yield method, *times, times[1] / times[0], *added

    def cores(self) -> Table:
        yield "Data", "Model", "Method", "Seconds on one core", "Gain on two", "With loading"
        for cell in (
            Cell("computers"),
            Cell("computers", "graphsage", "dropedge"),
            Cell("computers", "gat"),
            Cell("computers", method="mhaug", settings="epochs=150"),
            Cell("cs"),
            Cell("cs", method="uda"),
        ):
            pairs = [
                [train(self.augbench, *cell.flags(), f"--jobs={jobs}") for jobs in (1, 2)]
                for _ in range(CORE_REPEATS)
            ]
            yield (
                cell.dataset,
                cell.model,
                cell.method,
                median(one.train_seconds for one, _ in pairs),
                median(one.train_seconds / two.train_seconds for one, two in pairs),
                median(one.command.seconds / two.command.seconds for one, two in pairs),
            )

    def loaders(self) -> Table:
        yield "Data", "Seconds", "MB", "Seconds the second time"
        named = ("cora", "pubmed", "computers", "cs", "proteins", "dd", "collab", "reddit_5k")
        own = (self.planted(LARGE_NODES), self.planted(10 * LARGE_NODES))
        for dataset in (*named, *own, *self.args.load):
            with tempfile.TemporaryDirectory() as cache:
                first, second = (
                    run(self.augbench, "inspect", dataset, variables={"AUGBENCH_CACHE": cache})
                    for _ in range(2)
                )
            yield Path(dataset).name, first.seconds, first.peak_mb, second.seconds

    def subcommands(self) -> Table:
        yield "Command", "Seconds", "MB"
        directory, own = self.scratch, self.planted(LARGE_NODES // 10)
        store = ("--db", directory / "runs.db")
        baseline = ("--baseline", directory / "baseline.json")

        def measure_time(label: str, *arguments: str | Path) -> tuple[object, ...]:
            finished = run(self.augbench, *label.split(), *arguments)
            return label, finished.seconds, finished.peak_mb

        yield measure_time("list")
        yield measure_time("fetch mhaug_table1")
        yield measure_time("run mhaug_table1 --dry-run", *store)
        yield measure_time("run quickstart", *store)
        yield measure_time("run quickstart", *store)
        yield measure_time("tune --dataset=cora", *store, "--report", directory / "tuned")
        yield measure_time("report", *store, "--out", directory / "report")
        yield measure_time("export --format=jsonl", *store)
        yield measure_time("merge", "--db", directory / "merged.db", store[1])
        yield measure_time("check --update", *store, *baseline)
        yield measure_time("check", *store, *baseline)
        own_flags = ("--dataset", own, *store)
        yield measure_time("tune --method=dropedge", *own_flags, "--report", directory / "own")
        yield measure_time("predict", *own_flags, "--out", directory / "predictions.csv")
        yield measure_time("splits cs", "--out", directory / "splits")
        scores = directory / "scores.csv"
        write_scores(directory / "splits/splits.csv", scores)
        yield measure_time("import --dataset=cs", scores, *store)

    def gaps(self) -> Table:
        lines = run(BUILT / "benchmarks/speed/gaps").output.splitlines()
        yield from (tuple(line.split("\t")) for line in lines)


def write_scores(splits: Path, scores: Path) -> None:
    """Made-up scores for each listed split, in a scratch store only."""
    results = {
        "model": "gcn",
        "method": "vanilla",
        "metric": "accuracy",
        "validation": 50,
        "test": 50,
    }
    with splits.open(newline="") as source, scores.open("w", newline="") as target:
        rows = [{**row, **results} for row in csv.DictReader(source)]
        writer = csv.DictWriter(target, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)


SECTIONS: dict[str, Callable[[Survey], Table]] = {
    section.__name__: section
    for section in (
        Survey.models,
        Survey.methods,
        Survey.shapes,
        Survey.growth,
        Survey.cores,
        Survey.loaders,
        Survey.subcommands,
        Survey.gaps,
    )
}


def format_cell(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; default: all")
    add("--augbench", type=program, default=str(BUILT / "tools/augbench"))
    add("--rows", default="", help="a regular expression to find in a model's or method's name")
    add("--load", nargs="*", default=[], metavar="PATH", help="more datasets for `loaders`")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        survey = Survey(args, Path(scratch))
        for name in args.sections or SECTIONS:
            print(f"\n## {name.capitalize()}\n")
            for number, row in enumerate(SECTIONS[name](survey)):
                print(f"| {' | '.join(map(format_cell, row))} |", flush=True)
                if number == 0:
                    print("|---" * len(row) + "|")


if __name__ == "__main__":
    try:
        main()
    except (CommandError, OSError, re.error) as error:
        sys.exit(f"survey: {error}")
