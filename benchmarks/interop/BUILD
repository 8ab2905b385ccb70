load("//tools/bazel:defs.bzl", "cc_module")

package(default_visibility = [
    "//benchmarks:__subpackages__",
    "//reports:__subpackages__",
    "//tools:__subpackages__",
])

cc_module(
    name = "npz_writer",
    deps = [
        "//gnn/base:file",
        "@conda//:abseil",
        "@conda//:libarchive",
    ],
)

cc_module(
    name = "prediction_scoring",
    deps = [
        "//datasets:errors",
        "//datasets/io:npy",
        "//gnn/base:status",
        "//gnn/data:dataset",
        "//gnn/data:jackknife",
        "//gnn/data:metric",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "score_import",
    deps = [
        ":prediction_scoring",
        "//benchmarks/grid",
        "//benchmarks/runner:dataset_cache",
        "//benchmarks/runner:dataset_description",
        "//benchmarks/runner:environment",
        "//benchmarks/runner:run_key",
        "//benchmarks/store",
        "//benchmarks/store:run_record",
        "//benchmarks/store:serialization",
        "//datasets:canonical_split_rule",
        "//datasets:default_metric",
        "//datasets:errors",
        "//datasets:fingerprint",
        "//datasets:split",
        "//datasets/io:csv",
        "//datasets/io:npy",
        "//datasets/io:text",
        "//datasets/io:values",
        "//gnn/data:dataset",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "split_export",
    deps = [
        ":npz_writer",
        "//benchmarks/grid:experiment_config",
        "//benchmarks/store:run_record",
        "//benchmarks/text:formatting",
        "//datasets:canonical_split_rule",
        "//datasets:default_metric",
        "//datasets:fingerprint",
        "//datasets:split",
        "//datasets:split_rule",
        "//datasets/io:npy",
        "//gnn/base:file",
        "//gnn/base:status",
        "//gnn/data:dataset",
        "@conda//:abseil",
    ],
)
