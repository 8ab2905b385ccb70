load("//tools/bazel:defs.bzl", "cc_module")

package(default_visibility = [
    "//benchmarks:__subpackages__",
    "//reports:__subpackages__",
    "//tools:__subpackages__",
])

cc_module(
    name = "calibration",
    deps = [
        "//gnn/data:metric",
        "@conda//:boost_math",
    ],
)

cc_module(
    name = "checkpoint_files",
    deps = [
        ":saved_model",
        "//datasets:fingerprint",
        "//gnn/base:file",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "comparison",
    deps = [
        ":search_space",
        ":trial_runner",
        "//benchmarks/runner:run_key",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "portfolio",
    deps = [
        "//benchmarks/store:run_record",
        "//gnn/base:settings",
        "//gnn/data:dataset",
    ],
)

cc_module(
    name = "predictions",
    deps = [
        ":calibration",
        ":saved_model",
        "//benchmarks/grid",
        "//benchmarks/grid:experiment_config",
        "//benchmarks/stats:cell_results",
        "//benchmarks/training:trainer_interface",
        "//datasets:fingerprint",
        "//gnn/base:status",
        "//gnn/data:dataset",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "recommendation",
    test_deps = [
        "//benchmarks/grid:test_registry",
        "//gnn/data:graph",
    ],
    deps = [
        ":calibration",
        ":predictions",
        ":saved_model",
        "//benchmarks/grid:experiment_config",
        "//benchmarks/runner:environment",
        "//benchmarks/training:trainer_interface",
        "//datasets:fingerprint",
        "//datasets:preprocessing",
        "//datasets:refit_scaling",
        "//datasets:split",
        "//gnn/base:status",
        "//gnn/data:jackknife",
        "//gnn/spec:degree_feature",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "runtime_model",
    deps = [
        ":search_space",
        "//benchmarks/grid:experiment_config",
        "//benchmarks/runner:cost",
        "//benchmarks/runner:epoch_timing",
        "//benchmarks/stats:cell_results",
        "//benchmarks/store:run_record",
        "//gnn/base:option_binder",
        "//gnn/data:data_size",
        "//gnn/spec:config",
    ],
)

cc_module(
    name = "saved_model",
    test_deps = ["//benchmarks/grid:test_registry"],
    deps = [
        ":calibration",
        "//benchmarks/grid",
        "//benchmarks/stats:significance",
        "//benchmarks/store:serialization",
        "//datasets:preprocessing",
        "//datasets:read_options",
        "//datasets:transform_json",
        "//gnn/base:file",
        "//gnn/base:settings",
        "//gnn/base:status",
        "//gnn/data:checkpoint",
        "//gnn/data:dataset",
        "//gnn/data:metric",
        "@conda//:abseil",
        "@conda//:json",
    ],
)

cc_module(
    name = "search_space",
    deps = [
        ":portfolio",
        "//benchmarks/grid:experiment_config",
        "//benchmarks/grid:method_selection",
        "//benchmarks/grid:options",
        "//benchmarks/stats:cell_results",
        "//benchmarks/store:serialization",
        "//gnn/base:random",
        "//gnn/base:status",
        "//gnn/data:dataset",
        "//gnn/data:metric",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "study",
    test_deps = ["//benchmarks/store:test_runs"],
    deps = [
        "//benchmarks/stats:cell_results",
        "//benchmarks/store",
        "//datasets:split_rule",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "successive_halving",
    test_deps = [
        ":predictions",
        "//benchmarks/grid:test_registry",
        "//benchmarks/runner:test_runner",
    ],
    deps = [
        ":search_space",
        ":trial_runner",
        "//benchmarks/stats:cell_results",
        "//benchmarks/stats:significance",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "trial_runner",
    deps = [
        ":runtime_model",
        ":search_space",
        "//benchmarks/runner",
        "//benchmarks/runner:memory",
        "//benchmarks/runner:plan",
        "//benchmarks/stats:cell_results",
        "//gnn/base:status",
        "//gnn/data:checkpoint",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "tuner",
    deps = [
        ":comparison",
        ":recommendation",
        ":search_space",
        ":successive_halving",
        ":trial_runner",
        "//benchmarks/runner:cost",
        "//benchmarks/stats:cell_results",
        "//gnn/base:status",
        "//gnn/data:jackknife",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "study_plan",
    deps = [
        ":comparison",
        ":search_space",
        ":tuner",
        "//benchmarks/runner:memory",
        "//datasets:default_metric",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)
