load("@bazel_tools//tools/cpp:unix_cc_toolchain_config.bzl", "cc_toolchain_config")

package(default_visibility = ["//visibility:public"])

PREFIX = "%{prefix}"

# The environment's path holds the hash of its package list, so its headers count as the
# compiler's own: new versions change every command line.
cc_toolchain_config(
    name = "gcc_config",
    abi_libc_version = "local",
    abi_version = "local",
    compile_flags = [
        "-idirafter",
        PREFIX + "/include",
        "-Wall",
        "-Wextra",
        "-Werror",
        # Kernel arguments are built with designated initializers that leave out unused parts.
        "-Wno-missing-field-initializers",
        # GCC collects garbage from 128 MB on by default, which costs 7% of its time here.
        "--param=ggc-min-heapsize=786432",
    ],
    compiler = "gcc",
    cpu = "k8",
    cxx_builtin_include_directories = [PREFIX],
    cxx_flags = ["-std=c++23"],
    dbg_compile_flags = ["-g"],
    host_system_name = "local",
    link_flags = [
        "-fuse-ld=mold",
        "-B%{linker_directory}",
        "-Wl,--as-needed",
        # mold cannot parse the AS_NEEDED scripts through which GCC 16 links these two by default.
        "-shared-libgcc",
        "-fno-link-libatomic",
    ],
    # Last, so that a wheel's libtorch is found before the environment's.
    link_libs = [
        "-L" + PREFIX + "/lib",
        "-Wl,-rpath," + PREFIX + "/lib",
        "-lstdc++",
        "-lm",
        "-pthread",
    ],
    opt_compile_flags = [
        "-O2",
        "-DNDEBUG",
    ],
    target_libc = "local",
    target_system_name = "local",
    tool_paths = {
        tool: PREFIX + "/bin/x86_64-conda-linux-gnu-" + tool
        for tool in [
            "ar",
            "cpp",
            "dwp",
            "gcc",
            "gcov",
            "ld",
            "llvm-cov",
            "nm",
            "objcopy",
            "objdump",
            "strip",
        ]
    },
    toolchain_identifier = "conda-gcc",
    unfiltered_compile_flags = ["-fno-canonical-system-headers"],
)

filegroup(name = "no_files")

cc_toolchain(
    name = "gcc",
    all_files = ":no_files",
    compiler_files = ":no_files",
    dwp_files = ":no_files",
    linker_files = ":no_files",
    objcopy_files = ":no_files",
    strip_files = ":no_files",
    toolchain_config = ":gcc_config",
)

toolchain(
    name = "toolchain",
    toolchain = ":gcc",
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
)

[
    cc_library(
        name = name,
        linkopts = libraries.split(" ") if libraries else [],
    )
    for name, libraries in {
        "abseil": "%{abseil}",
        "arrow": "-larrow",
        "benchmark": "-lbenchmark",
        "boost_math": "",
        "cli11": "",
        "crypto": "-lcrypto",
        "curl": "-lcurl",
        "fast_float": "",
        "gtest": "-lgmock -lgtest",
        "gtest_main": "-lgtest_main -lgmock -lgtest",
        "highway": "-lhwy_contrib -lhwy",
        "icu": "-licuuc",
        "indicators": "",
        "json": "",
        "libarchive": "-larchive",
        "libsvm": "-lsvm",
        "lightgbm": "-l_lightgbm",
        "mimalloc": "-lmimalloc",
        "openmp": "-lgomp",
        "parquet": "-lparquet -larrow",
        "rapidcheck": "-lrapidcheck",
        "sqlite": "-lSQLiteCpp -lsqlite3",
    }.items()
]
