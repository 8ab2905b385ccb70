#include "gnn/spec/compose.h"

#include <string>
#include <vector>

#include "gmock/gmock.h"

namespace augbench {

// Stands in for the interface, which needs libtorch.
class Method {};

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

MethodSpec MakeTransformSpec(std::string name, std::string option) {
  return {.description = {.name = std::move(name),
                          .options = {{option, 0.3}},
                          .tuning = {{option, {0.1}}}},
          .transforms = {{}},
          .neutral = {{option, 0.0}},
          .batch_kinds = kAllBatchKinds,
          .needs_layer_hooks = false};
}

MethodSpec MakeLossSpec(std::string name) {
  return {.description = {.name = std::move(name),
                          .options = {{"rate", 0.5}},
                          .overrides = {{"epochs", int64_t{9}}}},
          .create = [](const MethodContext&) { return std::unique_ptr<Method>(); }};
}

std::vector<std::string> ListOptionNames(const MethodSpec& method) {
  std::vector<std::string> names;
  names.reserve(method.description.options.size());
  for (const Option& option : method.description.options) names.push_back(option.name);
  return names;
}

TEST(ComposeTest, PutsTransformsFirstAndPrefixesOnlyTheirSharedOptions) {
  const MethodSpec edges = MakeTransformSpec("edges", "rate");
  const MethodSpec columns = MakeTransformSpec("columns", "mask");
  const MethodSpec loss = MakeLossSpec("a_loss");
  const MethodSpec composed = ComposeMethods({{&loss, &edges, &columns}}).value();
  EXPECT_EQ(composed.description.name, "columns+edges+a_loss");
  EXPECT_THAT(ListOptionNames(composed), ElementsAre("mask", "edges.rate", "rate"));
  EXPECT_TRUE(composed.description.tuning.contains("edges.rate"));
  EXPECT_EQ(composed.description.overrides, loss.description.overrides);
  EXPECT_THAT(composed.batch_kinds, ElementsAre(BatchKind::kFullGraph));
  EXPECT_TRUE(composed.needs_layer_hooks);
  const Settings settings = {{"edges.rate", 0.1}, {"rate", 0.9}};
  EXPECT_EQ(GetTransformSettings(composed.transforms.at(1), settings).at("rate"),
            SettingValue(0.1));
}

TEST(ComposeTest, PrefixesAnOptionThatTwoTransformsShareInBoth) {
  const MethodSpec edges = MakeTransformSpec("edges", "rate");
  const MethodSpec nodes = MakeTransformSpec("nodes", "rate");
  const MethodSpec composed = ComposeMethods({{&nodes, &edges}}).value();
  EXPECT_THAT(ListOptionNames(composed), ElementsAre("edges.rate", "nodes.rate"));
  EXPECT_EQ(composed.neutral, (Settings{{"edges.rate", 0.0}, {"nodes.rate", 0.0}}));
}

TEST(ComposeTest, RefusesWhatCannotCombineWithTheReason) {
  MethodSpec edges = MakeTransformSpec("edges", "rate");
  edges.masks_edges = true;
  const MethodSpec vanilla = {{.name = "vanilla"}};
  const MethodSpec loss = MakeLossSpec("a_loss");
  MethodSpec sampler = MakeLossSpec("sampler");
  sampler.samples_own_graph = true;
  const auto get_error = [](const MethodSpec& a, const MethodSpec& b) {
    return ComposeMethods({{&a, &b}}).status().ToString();
  };
  EXPECT_THAT(get_error(loss, sampler),
              HasSubstr("a_loss and sampler cannot combine: each defines the loss"));
  EXPECT_THAT(get_error(sampler, edges), HasSubstr("a graph that it samples itself"));
  EXPECT_THAT(get_error(edges, edges), HasSubstr("only once"));
  EXPECT_THAT(get_error(edges, vanilla), HasSubstr("vanilla means no augmentation"));
}

}  // namespace

}  // namespace augbench
