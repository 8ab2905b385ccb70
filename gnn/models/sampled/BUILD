load("//tools/bazel:defs.bzl", "all_test_cases", "cc_module")

package(default_visibility = ["//gnn:training_code"])

cc_module(
    name = "graphsage_lstm",
    test_deps = [
        "//gnn/testing:on_each_device",
        "//gnn/testing:reference_sampled",
    ],
    deps = [
        ":sage_network",
        "//gnn/ops:aggregate",
        "//gnn/ops:linear",
        "//gnn/ops:selection_matrices",
        "//gnn/runtime:transfer",
        "//gnn/spec",
        "@torch",
    ],
)

cc_module(
    name = "graphsage_mean",
    test_deps = [
        "//gnn/testing:on_each_device",
        "//gnn/testing:reference_sampled",
    ],
    deps = [
        ":sage_network",
        "//gnn/ops:aggregate",
        "//gnn/spec",
    ],
)

cc_module(
    name = "graphsage_pool",
    test_deps = [
        "//gnn/testing:on_each_device",
        "//gnn/testing:reference_sampled",
    ],
    deps = [
        ":sage_network",
        "//gnn/ops:linear",
        "//gnn/ops:maximum",
        "//gnn/spec",
    ],
)

cc_module(
    name = "graphsaint_gat",
    test_deps = [
        "//gnn/testing:on_each_device",
        "//gnn/testing:reference_sampled",
    ],
    deps = [
        ":saint_network",
        "//gnn/ops:aggregate",
        "//gnn/ops:selection_matrices",
        "//gnn/spec",
        "@torch",
    ],
)

cc_module(
    name = "graphsaint_gcn",
    test_deps = [
        "//gnn/testing:on_each_device",
        "//gnn/testing:reference_sampled",
    ],
    deps = [
        ":saint_network",
        "//gnn/spec",
    ],
)

cc_module(
    name = "graphsaint_jknet",
    test_deps = [
        "//gnn/testing:on_each_device",
        "//gnn/testing:reference_sampled",
    ],
    deps = [
        ":saint_network",
        "//gnn/spec",
    ],
)

cc_module(
    name = "sage_network",
    deps = [
        "//gnn/loader:neighbor_loader",
        "//gnn/models:model_specs",
        "//gnn/nn:layerwise_model",
        "//gnn/nn:linear_layer",
        "//gnn/nn:model",
        "//gnn/ops:l2_normalize",
        "//gnn/spec",
        "@torch",
    ],
)

cc_module(
    name = "saint_network",
    deps = [
        "//gnn/loader:graphsaint_loader",
        "//gnn/models:model_specs",
        "//gnn/nn:layerwise_model",
        "//gnn/nn:linear_layer",
        "//gnn/ops:aggregate",
        "//gnn/ops:l2_normalize",
        "//gnn/spec",
        "@torch",
    ],
)

all_test_cases()
