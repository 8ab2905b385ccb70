"""An aspect that runs clang-tidy on each C++ source file, so that Bazel caches clean results."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")

_TRIPLE = "x86_64-conda-linux-gnu"

def _compiler_flags(ctx, compilation):
    """Returns flags that make Clang read the same headers as the build's GCC."""
    prefix = find_cpp_toolchain(ctx).compiler_executable.rpartition("/bin/")[0]
    flags = ctx.actions.args()
    flags.add_all([
        "-std=c++23",
        "--target=" + _TRIPLE,
        "--gcc-toolchain=" + prefix,
        "--sysroot=%s/%s/sysroot" % (prefix, _TRIPLE),
        "-idirafter%s/include" % prefix,
        # Checks each Highway kernel once, not once for every instruction set.
        "-DHWY_COMPILE_ONLY_STATIC",
    ])
    flags.add_all(compilation.defines, format_each = "-D%s")
    flags.add_all(compilation.local_defines, format_each = "-D%s")
    flags.add_all(compilation.includes, format_each = "-I%s")
    flags.add_all(compilation.quote_includes, before_each = "-iquote")
    flags.add_all(compilation.system_includes, before_each = "-isystem")
    return flags

_PchInfo = provider(doc = "A precompiled_header as Clang compiled it.", fields = ["file"])

def _precompile_header(ctx, compilation):
    """Compiles a precompiled_header for Clang, which more than halves clang-tidy's time."""
    output = ctx.actions.declare_file(ctx.label.name + ".pch")
    ctx.actions.run(
        executable = ctx.attr.clang_tidy.removesuffix("-tidy") + "-22",
        arguments = ["-x", "c++-header", "/dev/null", "-o", output.path, "-fpch-instantiate-templates"] +
                    ["-Xclang", "-fno-pch-timestamp"] +
                    ["--include=" + name for name in ctx.rule.attr.includes] +
                    [_compiler_flags(ctx, compilation)],
        outputs = [output],
        mnemonic = "ClangPrecompile",
    )
    return [_PchInfo(file = output)]

def _clang_tidy_impl(target, ctx):
    if CcInfo not in target:
        return []
    compilation = target[CcInfo].compilation_context
    if ctx.rule.kind == "precompiled_header":
        return _precompile_header(ctx, compilation)
    deps = getattr(ctx.rule.attr, "deps", []) + getattr(ctx.rule.attr, "implementation_deps", [])
    pch = [dep[_PchInfo].file for dep in deps if _PchInfo in dep]
    stamps = []
    for source in getattr(ctx.rule.files, "srcs", []):
        if source.extension != "cc" or not source.is_source:
            continue
        stamp = ctx.actions.declare_file("%s.%s.tidy" % (ctx.label.name, source.basename))
        ctx.actions.run_shell(
            # The output is shown only on failure: a clean run still counts suppressed warnings.
            command = 'stamp=$1; shift; "$@" >"$stamp" 2>&1 || { cat "$stamp"; exit 1; }',
            arguments = [
                stamp.path,
                ctx.attr.clang_tidy,
                "--quiet",
                "--config-file=" + ctx.file._config.path,
                source.path,
                "--",
                _compiler_flags(ctx, compilation),
            ] + [argument for file in pch for argument in ["-include-pch", file.path]],
            inputs = depset([source, ctx.file._config] + pch, transitive = [compilation.headers]),
            outputs = [stamp],
            mnemonic = "ClangTidy",
            progress_message = "Linting " + source.short_path,
        )
        stamps.append(stamp)
    return [OutputGroupInfo(clang_tidy = depset(stamps))]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attr_aspects = ["deps", "implementation_deps"],
    attrs = {
        "clang_tidy": attr.string(doc = "The program's path, which changes with its version."),
        "_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
    },
    toolchains = use_cpp_toolchain(),
)
