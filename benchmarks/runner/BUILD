load("//tools/bazel:defs.bzl", "cc_module", "unit_test")

package(default_visibility = [
    "//benchmarks:__subpackages__",
    "//reports:__subpackages__",
    "//tools:__subpackages__",
])

cc_binary(
    name = "million_runs_benchmark",
    srcs = ["million_runs_benchmark.cc"],
    # It links libtorch for the registry, which the other targets here do without.
    tags = ["manual"],
    deps = [
        ":plan",
        "//benchmarks/grid:selection",
        "//benchmarks/training:registry",
        "//datasets:load",
        "//gnn/base:status",
    ],
)

cc_module(
    name = "cost",
    deps = [
        ":data_size",
        "//benchmarks/grid:experiment_config",
        "//gnn/spec:resources",
    ],
)

cc_module(
    name = "data_size",
    deps = [
        "//datasets:catalog",
        "//datasets:summary",
        "//gnn/data:data_size",
        "//gnn/data:dataset",
    ],
)

cc_module(
    name = "dataset_cache",
    deps = [
        "//datasets:fingerprint",
        "//gnn/base:status",
        "//gnn/data:dataset",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "dataset_description",
    deps = [
        "//benchmarks/store:run_record",
        "//datasets:summary",
        "//gnn/data:dataset",
    ],
)

cc_module(
    name = "environment",
    # GetBuildId reads this note, which the linker omits by default.
    linkopts = ["-Wl,--build-id"],
    deps = ["@conda//:abseil"],
)

cc_module(
    name = "memory",
    deps = [
        ":data_size",
        "//benchmarks/grid:experiment_config",
        "//datasets:catalog",
        "//gnn/spec:resources",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "plan",
    deps = [
        ":cost",
        ":data_size",
        ":dataset_cache",
        ":run_key",
        "//benchmarks/grid:experiment_config",
        "//benchmarks/stats:significance",
        "//benchmarks/store",
        "//benchmarks/store:run_record",
        "//datasets:catalog",
        "//datasets:default_metric",
        "//datasets:fingerprint",
        "//datasets:split",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "progress_tracker",
    deps = ["//benchmarks/store:run_record"],
)

cc_module(
    name = "run_key",
    deps = [
        "//benchmarks/store:run_record",
        "//benchmarks/store:serialization",
        "//datasets:fingerprint",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "runner",
    test_deps = [":test_runner"],
    deps = [
        ":dataset_description",
        ":environment",
        ":memory",
        ":plan",
        ":progress_tracker",
        ":run_key",
        ":scheduler",
        "//benchmarks/store",
        "//benchmarks/store:run_lock",
        "//benchmarks/training:trainer_interface",
        "//datasets:split",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "scheduler",
    deps = [
        "//gnn/base:parallel",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "shard",
    deps = [
        ":cost",
        "//benchmarks/grid:experiment_config",
        "//datasets:catalog",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "shard_stores",
    deps = [
        ":plan",
        ":shard",
        "//benchmarks/store",
        "//benchmarks/store:merge",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "test_runner",
    testonly = True,
    deps = [
        ":runner",
        "//benchmarks/grid:selection",
        "//benchmarks/grid:test_registry",
        "//datasets:fingerprint",
        "//datasets:synthetic",
        "//datasets:synthetic_graphs",
        "//gnn/base:status",
        "@conda//:gtest",
    ],
)

unit_test(
    name = "search_test",
    deps = [
        ":test_runner",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "epoch_timing",
    test_deps = [":test_runner"],
    deps = [
        ":cost",
        ":data_size",
        "//benchmarks/grid:experiment_config",
        "//benchmarks/training:trainer_interface",
        "//datasets:split",
        "//gnn/base:status",
        "//gnn/data:data_size",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "time_estimate",
    test_deps = [":test_runner"],
    deps = [
        ":epoch_timing",
        ":memory",
        ":plan",
        "//benchmarks/training:trainer_interface",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)
