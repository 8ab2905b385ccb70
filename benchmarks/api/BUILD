load("//tools/bazel:defs.bzl", "cc_module")

package(default_visibility = ["//visibility:public"])

cc_binary(
    name = "example",
    srcs = ["example.cc"],
    deps = [":client"],
)

sh_test(
    name = "example_test",
    srcs = ["example_test.sh"],
    args = ["$(rootpath :example)"],
    data = [
        "example.cc",
        ":example",
        "//docs:cpp-api.md",
    ],
)

cc_module(
    name = "client",
    test_deps = ["//benchmarks/store:test_runs"],
    deps = [
        "//benchmarks/diagnostics",
        "//benchmarks/diagnostics:diagnostics_interface",
        "//benchmarks/diagnostics:results",
        "//benchmarks/gate",
        "//benchmarks/grid:options",
        "//benchmarks/grid:selection",
        "//benchmarks/interop:score_import",
        "//benchmarks/runner",
        "//benchmarks/runner:environment",
        "//benchmarks/runner:memory",
        "//benchmarks/runner:plan",
        "//benchmarks/runner:progress_tracker",
        "//benchmarks/runner:shard",
        "//benchmarks/runner:shard_stores",
        "//benchmarks/runner:time_estimate",
        "//benchmarks/search:checkpoint_files",
        "//benchmarks/search:comparison",
        "//benchmarks/search:predictions",
        "//benchmarks/search:study",
        "//benchmarks/search:study_plan",
        "//benchmarks/search:tuner",
        "//benchmarks/stats:cell_results",
        "//benchmarks/store:export",
        "//benchmarks/store:merge",
        "//benchmarks/store:serialization",
        "//benchmarks/training:registry",
        "//benchmarks/training:trainer",
        "//datasets:default_metric",
        "//datasets:fingerprint",
        "//datasets:load",
        "//datasets:split",
        "//gnn/base:file",
        "//gnn/base:parallel",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)
