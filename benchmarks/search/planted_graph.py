"""A fraud-like graph in CSV with a planted signal, to try `tune` and `predict` at scale.

    planted_graph.py write DIRECTORY [--nodes N]
    planted_graph.py judge DIRECTORY PREDICTIONS

2% of the nodes are fraud. Three features give that away weakly, and fraud nodes link to each
other more often than chance, so the graph adds to the features. A tenth of the nodes are
unlabelled; their labels go to DIRECTORY/truth.txt, which only `judge` reads.
"""

import argparse
import csv
import random
import sys
from pathlib import Path

FRAUD_FRACTION = 0.02
UNLABELED_FRACTION = 0.1
EDGES_PER_NODE = 5
RING_FRACTION = 0.3  # of a fraud node's own edges, those that go to another
SHIFTS = [0.8, -0.8, 0.8] + [0.0] * 9  # of each feature in a fraud node, in deviations
LEAST_PRECISION = 10 * FRAUD_FRACTION


def write_graph(directory: Path, nodes: int) -> None:
    rng = random.Random(0)
    fraud = [rng.random() < FRAUD_FRACTION for _ in range(nodes)]
    ring = [node for node in range(nodes) if fraud[node]]
    hidden = []
    directory.mkdir(parents=True)
    with (directory / "nodes.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "label", *(f"x{i}" for i in range(len(SHIFTS)))])
        for node in range(nodes):
            label = "fraud" if fraud[node] else "genuine"
            if rng.random() < UNLABELED_FRACTION:
                hidden.append(f"n{node} {label}\n")
                label = ""
            # The units differ by column, as they do in real data.
            values = (rng.gauss(s * fraud[node], 1) * 10 ** (i % 4) for i, s in enumerate(SHIFTS))
            rows.writerow([f"n{node}", label, *(f"{value:.2f}" for value in values)])
    (directory / "truth.txt").write_text("".join(hidden))
    with (directory / "edges.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["source", "target"])
        for node in range(nodes):
            for _ in range(EDGES_PER_NODE):
                in_ring = fraud[node] and rng.random() < RING_FRACTION
                rows.writerow([f"n{node}", f"n{rng.choice(ring if in_ring else range(nodes))}"])


def check_predictions(directory: Path, predictions: Path) -> bool:
    truth = dict(line.split() for line in (directory / "truth.txt").read_text().splitlines())
    with predictions.open(newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: -float(row["probability_fraud"]))
    if sorted(row["id"] for row in rows) != sorted(truth):
        print("The predictions are not those of the unlabeled nodes.")
        return False
    ranks = [rank for rank, row in enumerate(rows, 1) if truth[row["id"]] == "fraud"]
    precision = sum(found / rank for found, rank in enumerate(ranks, 1)) / len(ranks)
    recall = sum(rows[rank - 1]["label"] == "fraud" for rank in ranks) / len(ranks)
    expected = sum(float(row["probability_fraud"]) for row in rows)
    print(f"Average precision {precision:.1%}; chance gives {len(ranks) / len(rows):.1%}.")
    print(f"The labels find {recall:.1%} of the {len(ranks)} fraud nodes.")
    print(f"The probabilities expect {expected:.0f}.")
    return precision >= LEAST_PRECISION


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    writer = commands.add_parser("write")
    writer.add_argument("directory", type=Path)
    writer.add_argument("--nodes", type=int, default=300_000)
    check_parser = commands.add_parser("judge")
    check_parser.add_argument("directory", type=Path)
    check_parser.add_argument("predictions", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "write":
        write_graph(arguments.directory, arguments.nodes)
    elif not check_predictions(arguments.directory, arguments.predictions):
        sys.exit(1)


if __name__ == "__main__":
    main()
