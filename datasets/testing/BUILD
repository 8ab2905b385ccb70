load("//tools/bazel:defs.bzl", "cc_module")

# Fixtures for tests and fuzzers.
package(
    default_testonly = True,
    default_visibility = [
        "//datasets:__subpackages__",
        "//tools/fuzz:__pkg__",
    ],
)

cc_module(
    name = "fixtures",
    deps = [
        "@conda//:abseil",
        "@conda//:gtest",
        "@conda//:libarchive",
    ],
)

cc_module(
    name = "http_server",
    linkopts = ["-lssl"],
    deps = [
        "@conda//:abseil",
        "@conda//:crypto",
    ],
)

cc_module(
    name = "parquet_writer",
    deps = [
        "@conda//:abseil",
        "@conda//:arrow",
        "@conda//:parquet",
    ],
)

cc_module(
    name = "sample_files",
    deps = [
        ":fixtures",
        "@conda//:abseil",
    ],
)
