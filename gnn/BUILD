# The packages that may use libtorch.
package_group(
    name = "training_code",
    packages = [
        "//augment/...",
        "//benchmarks/diagnostics/...",
        "//benchmarks/speed/...",
        "//benchmarks/training/...",
        "//gnn/...",
        "//mhaug/...",
        "//mixup/...",
    ],
)
