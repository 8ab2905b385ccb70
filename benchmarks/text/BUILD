load("//tools/bazel:defs.bzl", "cc_module")

package(default_visibility = [
    "//benchmarks:__subpackages__",
    "//reports:__subpackages__",
    "//tools:__subpackages__",
])

cc_module(
    name = "checked_json",
    deps = ["@conda//:abseil"],
)

cc_module(
    name = "formatting",
    deps = ["@conda//:abseil"],
)
