load("//tools/bazel:defs.bzl", "cc_module")

package(default_visibility = [
    "//benchmarks:__subpackages__",
    "//reports:__subpackages__",
    "//tools:__subpackages__",
])

cc_module(
    name = "export",
    test_deps = [":test_runs"],
    deps = [
        ":run_filter",
        ":run_record",
        ":schema",
        ":serialization",
        ":store",
        "//benchmarks/text:formatting",
        "//gnn/base:status",
        "@conda//:abseil",
        "@conda//:json",
    ],
)

cc_module(
    name = "merge",
    test_deps = [":test_runs"],
    deps = [
        ":export",
        ":store",
        "//gnn/base:file",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "run_record",
    deps = [
        "//gnn/base:settings",
        "//gnn/data:train_result",
    ],
)

cc_module(
    name = "schema",
    visibility = ["//visibility:private"],
    deps = [
        "//gnn/base:status",
        "@conda//:abseil",
        "@conda//:sqlite",
    ],
)

cc_module(
    name = "serialization",
    deps = [
        ":run_record",
        "//benchmarks/text:checked_json",
        "//gnn/base:settings",
        "//gnn/base:status",
        "@conda//:abseil",
        "@conda//:json",
    ],
)

cc_module(
    name = "store",
    test_data = glob(["testdata/*.sql"]),
    test_deps = [
        ":test_runs",
        "//gnn/base:file",
    ],
    deps = [
        ":run_record",
        ":schema",
        ":serialization",
        "//gnn/base:status",
        "@conda//:abseil",
        "@conda//:json",
        "@conda//:sqlite",
    ],
)

cc_module(
    name = "test_runs",
    testonly = True,
    deps = [
        ":run_record",
        ":store",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "dataset_titles",
    deps = ["@conda//:abseil"],
)

cc_module(
    name = "run_filter",
    test_deps = [":test_runs"],
    deps = [
        ":dataset_titles",
        ":store",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "run_lock",
    deps = ["@conda//:abseil"],
)
