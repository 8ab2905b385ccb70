load("//tools/bazel:defs.bzl", "cc_module")

cc_module(
    name = "peaks",
    deps = [
        "//gnn/base:work",
        "//gnn/ops:linear",
        "@torch",
    ],
)

cc_module(
    name = "workloads",
    deps = [
        "//benchmarks/grid:experiment_config",
        "//benchmarks/grid:grid_loader",
        "//benchmarks/grid:selection",
        "//benchmarks/runner:plan",
        "//benchmarks/search:search_space",
        "//benchmarks/training:registry",
        "//datasets:load",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)

cc_binary(
    name = "gaps",
    srcs = ["gaps_benchmark.cc"],
    deps = [
        ":peaks",
        ":workloads",
        "//benchmarks/runner:data_size",
        "//benchmarks/runner:epoch_timing",
        "//benchmarks/training:trainer",
        "//datasets:load",
        "//gnn/base:status",
        "//gnn/runtime:operator_new",
        "@conda//:abseil",
    ],
)

cc_binary(
    name = "kernels",
    srcs = ["kernels_benchmark.cc"],
    deps = [
        "//datasets:synthetic",
        "//gnn/graph:features",
        "//gnn/graph:masked_graph",
        "//gnn/nn:parameters",
        "//gnn/ops:aggregate",
        "//gnn/ops:attention",
        "//gnn/ops:autograd",
        "//gnn/ops:linear",
        "//gnn/ops:losses",
        "//gnn/runtime:executor",
        "//gnn/runtime:transfer",
        "//gnn/train:optimizer",
        "//gnn/train:task",
        "@conda//:benchmark",
    ],
)

cc_binary(
    name = "subgraphs",
    srcs = ["subgraphs_benchmark.cc"],
    deps = [
        "//datasets:load",
        "//datasets:split",
        "//gnn/base:status",
        "//gnn/models/sampled:graphsaint_gcn",
        "//gnn/ops:linear",
        "//gnn/runtime:executor",
        "//gnn/train:optimizer",
        "//gnn/train:train_state",
        "@conda//:abseil",
        "@conda//:benchmark",
    ],
)

# Every test of the code that runs on a device, in one binary for pack_gpu_check.
cc_binary(
    name = "device_tests",
    testonly = True,
    deps = ["@conda//:gtest_main"] + [package + ":all_test_cases" for package in [
        "//augment",
        "//benchmarks/training",
        "//gnn/graph",
        "//gnn/loader",
        "//gnn/models",
        "//gnn/models/graph",
        "//gnn/models/kernel",
        "//gnn/models/sampled",
        "//gnn/nn",
        "//gnn/ops",
        "//gnn/runtime",
        "//gnn/train",
        "//mhaug",
        "//mixup",
    ]],
)

cc_module(
    name = "gaps_benchmark",
    deps = [
        ":peaks",
        ":workloads",
        "//benchmarks/runner:data_size",
        "//benchmarks/runner:epoch_timing",
        "//benchmarks/training:trainer_interface",
        "//datasets:load",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)
