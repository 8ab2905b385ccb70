package(default_visibility = ["//tools:__subpackages__"])

cc_binary(
    name = "augbench",
    srcs = ["main.cc"],
    # An installed binary finds its own libraries ahead of those of the build.
    linkopts = ["-Wl,-rpath,$$ORIGIN/../lib"],
    visibility = ["//visibility:public"],
    deps = [
        "//gnn/runtime:operator_new",
        "//tools/cli:command_line",
    ],
)

sh_test(
    name = "augbench_test",
    srcs = ["augbench_test.sh"],
    args = ["$(rootpath :augbench)"],
    data = [":augbench"],
)

sh_test(
    name = "faults_test",
    srcs = ["faults_test.sh"],
    args = ["$(rootpath :augbench)"],
    data = [":augbench"],
)

sh_binary(
    name = "slurm_test",
    srcs = ["slurm_test.sh"],
    args = ["$(rootpath :augbench)"],
    data = [":augbench"],
)

sh_binary(
    name = "install",
    srcs = ["package/install.sh"],
    args = ["$(rootpath :augbench)"],
    data = [":augbench"],
)

sh_test(
    name = "docs_test",
    srcs = ["docs_test.sh"],
    args = ["$(rootpath :augbench)"],
    data = [
        ":augbench",
        "//docs:methods.md",
        "//docs:options.md",
    ],
)
