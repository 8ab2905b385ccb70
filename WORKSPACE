workspace(name = "augbench")

# Stands in for a repository that Bazel would otherwise download.
local_repository(
    name = "rules_cc",
    path = "tools/bazel/rules_cc",
)

load("//tools/bazel:repositories.bzl", "conda_repository", "torch_repository")

conda_repository(name = "conda")

torch_repository(name = "torch")

register_toolchains("@conda//:toolchain")
