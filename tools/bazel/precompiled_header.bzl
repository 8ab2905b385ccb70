"""Precompiles the library headers that most source files include, which halves compile time."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "CPP_COMPILE_ACTION_NAME")
load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")

def _precompiled_header_impl(ctx):
    header = ctx.actions.declare_file(ctx.label.name + ".h")
    ctx.actions.write(header, "".join(["#include <%s>\n" % name for name in ctx.attr.includes]))
    output = ctx.actions.declare_file(header.basename + ".gch")
    libraries = cc_common.merge_compilation_contexts(
        compilation_contexts = [dep[CcInfo].compilation_context for dep in ctx.attr.deps],
    )
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    arguments = cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = CPP_COMPILE_ACTION_NAME,
        variables = cc_common.create_compile_variables(
            cc_toolchain = toolchain,
            feature_configuration = features,
            source_file = header.path,
            output_file = output.path,
            user_compile_flags = ctx.fragments.cpp.copts + ctx.attr.copts,
            system_include_directories = libraries.system_includes,
            use_pic = True,
        ),
    )
    ctx.actions.run(
        executable = toolchain.compiler_executable,
        arguments = ["-x", "c++-header"] + arguments,
        inputs = depset([header], transitive = [libraries.headers]),
        outputs = [output],
        use_default_shell_env = True,
        mnemonic = "CppPrecompile",
        progress_message = "Precompiling %{label}",
    )
    context = cc_common.create_compilation_context(headers = depset([header, output]))
    return [CcInfo(compilation_context = cc_common.merge_compilation_contexts(
        compilation_contexts = [context, libraries],
    ))]

precompiled_header = rule(
    doc = "Writes NAME.h, which includes `includes`, and NAME.h.gch, which GCC loads in its place.",
    implementation = _precompiled_header_impl,
    attrs = {
        "copts": attr.string_list(doc = "Must equal the code generation options of every user."),
        "deps": attr.label_list(providers = [CcInfo]),
        "includes": attr.string_list(mandatory = True),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
