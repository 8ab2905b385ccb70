load("//tools/bazel:defs.bzl", "cc_module")

# Readers of a user's own data, and the checks that they share.
package(default_visibility = [
    "//datasets:__subpackages__",
    "//tools/fuzz:__pkg__",
])

cc_module(
    name = "class_labels",
    deps = [
        "//datasets:errors",
        "//datasets/formats:labels",
        "//datasets/io:text",
        "//datasets/io:values",
        "//gnn/data:dataset",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "column_options",
    deps = [
        "//datasets:errors",
        "//datasets:preprocessing",
        "//datasets:raw_features",
        "//datasets:read_options",
        "//datasets/io:text",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "given_split",
    deps = [
        "//datasets:errors",
        "//datasets:split",
        "//datasets/io:text",
        "//gnn/data:dataset",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "id_index",
    deps = [
        "//datasets/io:table",
        "//datasets/io:text",
        "//datasets/io:values",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "leakage",
    deps = [
        "//datasets:raw_features",
        "//gnn/data:dataset",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "npz_dataset",
    test_deps = [
        ":reader",
        "//datasets/testing:fixtures",
    ],
    deps = [
        ":class_labels",
        ":column_options",
        ":given_split",
        "//datasets:errors",
        "//datasets:raw_features",
        "//datasets:read_options",
        "//datasets/formats:edge_list",
        "//datasets/formats:labels",
        "//datasets/formats:npz_matrix",
        "//datasets/formats:sparse_matrix",
        "//datasets/io:npy",
        "//datasets/io:table",
        "//datasets/io:text",
        "//gnn/base:file",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "reader",
    test_deps = [
        "//datasets:layout",
        "//datasets:refit_scaling",
        "//datasets:split",
        "//datasets/formats:tu",
        "//datasets/io:table",
        "//datasets/testing:fixtures",
        "//datasets/testing:parquet_writer",
    ],
    deps = [
        ":class_labels",
        ":column_options",
        ":leakage",
        ":npz_dataset",
        ":saved_transform",
        ":tables",
        "//datasets:errors",
        "//datasets:preprocessing",
        "//datasets:raw_features",
        "//datasets:read_options",
        "//datasets:summary",
        "//datasets/io:text",
        "//gnn/data:dataset",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "role_table",
    deps = [
        ":column_options",
        "//datasets/io:table",
        "//datasets/io:table_file",
        "//datasets/io:text",
        "//datasets/io:values",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "table_features",
    deps = [
        ":role_table",
        "//datasets:raw_features",
        "//datasets/formats:sparse_matrix",
        "//datasets/io:values",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "table_labels",
    deps = [
        ":class_labels",
        ":given_split",
        ":role_table",
        "//datasets/io:values",
        "//gnn/data:dataset",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "tables",
    test_deps = [
        ":reader",
        "//datasets/testing:fixtures",
    ],
    deps = [
        ":column_options",
        ":id_index",
        ":role_table",
        ":table_features",
        ":table_labels",
        "//datasets:raw_features",
        "//datasets:read_options",
        "//datasets/formats:edge_list",
        "//datasets/io:table_file",
        "//datasets/io:values",
        "@conda//:abseil",
    ],
)

cc_module(
    name = "saved_transform",
    test_deps = [
        "//datasets/formats:edge_list",
        "//datasets/testing:fixtures",
    ],
    deps = [
        "//datasets:errors",
        "//datasets:preprocessing",
        "//datasets:raw_features",
        "//datasets/io:text",
        "//gnn/base:status",
        "@conda//:abseil",
    ],
)
