# Compiles and runs the C++ of docs/tutorials/new-method.md.

load("//tools/bazel:defs.bzl", "unit_test")

[
    genrule(
        name = "block_%d" % number,
        srcs = ["//docs/tutorials:new-method.md"],
        outs = [file],
        cmd = "awk '/^```$$/ {on = 0} on; /^```cpp$$/ {on = ++blocks == %d}' $< >$@" % number,
    )
    for number, file in enumerate(
        [
            "augment/two_views.h",
            "two_views_test.cc",
        ],
        1,
    )
]

cc_library(
    name = "two_views",
    hdrs = ["augment/two_views.h"],
    includes = ["."],
    deps = ["//gnn/train:method"],
)

unit_test(
    name = "two_views_test",
    deps = [
        ":two_views",
        "//gnn/models:gcn",
        "//gnn/testing:reference_layers",
        "//gnn/testing:test_run",
    ],
)
