load("//tools/bazel:cuda.bzl", "if_cuda")
load("//tools/bazel:defs.bzl", "all_test_cases", "cc_module")

package(default_visibility = ["//gnn:training_code"])

cc_module(
    name = "cpu_allocator",
    deps = [
        "@conda//:abseil",
        "@conda//:mimalloc",
        "@torch",
    ],
)

cc_library(
    name = "cuda",
    srcs = if_cuda(
        ["cuda.cc"],
        ["no_cuda.cc"],
    ),
    hdrs = ["cuda.h"],
    deps = [
        "//gnn/kernels:kernel",
        "@conda//:abseil",
    ] + if_cuda(["@torch//:torch_cuda"]),
)

cc_module(
    name = "executor",
    test_deps = [
        ":cuda_graph_runner",
        "//gnn/testing:on_each_device",
    ],
    deps = [
        ":cpu_allocator",
        ":cuda",
        "@conda//:abseil",
        "@torch",
    ],
)

cc_module(
    name = "launch",
    defines = if_cuda(["AUGBENCH_CUDA"]),
    deps = [
        ":cuda",
        "@torch",
    ],
)

cc_module(
    name = "processor",
    deps = [
        "@conda//:abseil",
        "@conda//:highway",
    ],
)

cc_module(
    name = "cuda_graph_runner",
    test_deps = [
        ":transfer",
        "//gnn/testing:on_each_device",
    ],
    deps = [
        ":cuda",
        "@conda//:abseil",
        "@torch",
    ],
)

cc_module(
    name = "transfer",
    deps = [
        ":cuda",
        "@torch",
    ],
)

cc_library(
    name = "operator_new",
    srcs = ["operator_new.cc"],
    visibility = [
        "//benchmarks/speed:__pkg__",
        "//tools:__pkg__",
    ],
    deps = ["@conda//:mimalloc"],
    alwayslink = True,
)

all_test_cases()
