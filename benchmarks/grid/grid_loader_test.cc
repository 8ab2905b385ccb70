#include "benchmarks/grid/grid_loader.h"

#include "benchmarks/grid/test_registry.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

// Parses a one-block grid with further fields, each followed by a comma.
absl::StatusOr<Grid> ParseSingleBlockGrid(const std::string& in_grid,
                                          const std::string& in_block = "") {
  return ParseGrid("{" + in_grid + R"("blocks": [{)" + in_block +
                       R"("datasets": ["cora"], "models": ["gcn"], "methods": ["vanilla"]}]})",
                   GetTestRegistry());
}

TEST(GridJsonTest, ReadsAGridWithBomAndMixedCase) {
  const Grid grid = ParseGrid(
                        "\xEF\xBB\xBF"
                        R"({"Split": "60/20/20", "Blocks": [{"datasets": ["Cora ", "cora"],)"
                        "\r\n"
                        R"("models": ["GCN"], "methods": [" mixup"]}]})",
                        GetTestRegistry())
                        .value();
  ASSERT_EQ(grid.blocks.size(), 1);
  EXPECT_EQ(grid.blocks[0].datasets, std::vector<std::string>{"cora"});
  EXPECT_EQ(grid.blocks[0].methods.at(0)->description.name, "mixup");
  EXPECT_EQ(grid.blocks[0].split.ToString(), "60/20/20");
}

TEST(GridJsonTest, ErrorsGiveTheLocationAndTheNearestName) {
  EXPECT_THAT(ParseSingleBlockGrid(R"("seed": 3,)"),
              IsErrorWith("unknown field 'seed'; did you mean 'seeds'?"));
  EXPECT_THAT(ParseSingleBlockGrid("", R"("presets": {"paper": {"settings": {"epoch": 3}}},)"),
              IsErrorWith("block 1: presets: paper: settings: unknown setting 'epoch'; "
                          "did you mean 'epochs'?"));
  EXPECT_THAT(ParseSingleBlockGrid(R"("presets": {"papers": {}},)"),
              IsErrorWith("did you mean 'paper'?"));
  EXPECT_THAT(ParseSingleBlockGrid(R"("settings": {"heads": 4},)"),
              IsErrorWith("unknown setting 'heads'"));
  EXPECT_THAT(ParseGrid("{\n\"seeds\" 3}", GetTestRegistry()), IsErrorWith("line 2"));
}

TEST(GridJsonTest, RejectsWrongShapes) {
  for (const std::string seeds : {"0", "-1", "1.5", "\"3\"", "18446744073709551615"}) {
    EXPECT_THAT(ParseSingleBlockGrid(R"("seeds": )" + seeds + ","),
                IsErrorWith("seeds: expected a whole number"));
  }
  EXPECT_THAT(ParseSingleBlockGrid(R"("splits": 3,)"), IsErrorWith("'splits' requires 'seeds'"));
  EXPECT_THAT(ParseSingleBlockGrid(R"("seeds": 3, "Seeds": 4,)"), IsErrorWith("appears twice"));
  EXPECT_THAT(ParseSingleBlockGrid(R"("settings": {"lr": [0.1]},)"),
              IsErrorWith("lr: expected a single value"));
  EXPECT_THAT(ParseSingleBlockGrid(R"("settings": {"lr": true},)"),
              IsErrorWith("must be a number"));
  EXPECT_THAT(ParseGrid("[]", GetTestRegistry()), IsErrorWith("expected an object"));
  EXPECT_THAT(ParseGrid("{}", GetTestRegistry()), IsErrorWith("at least one block"));
  EXPECT_THAT(ParseGrid(R"({"blocks": [{}]})", GetTestRegistry()),
              IsErrorWith("'datasets' must list"));
}

TEST(GridJsonTest, RejectsBadSearches) {
  for (const std::string values : {"[]", "3", R"("4..2")", R"("1..2000000000")", R"("1..x")"}) {
    EXPECT_THAT(ParseSingleBlockGrid(R"("candidates": {"epochs": )" + values + "},"),
                IsErrorWith("candidates: epochs: expected 1 to 1000 values"));
  }
  EXPECT_THAT(ParseSingleBlockGrid(R"("candidates": {"epoch": [1]},)"),
              IsErrorWith("did you mean 'epochs'?"));
  EXPECT_THAT(ParseSingleBlockGrid(R"("candidates": {"lr": [0.1, 7]},)"),
              IsErrorWith("must be a number"));
  EXPECT_THAT(ParseSingleBlockGrid(R"("candidates": {"lr": [0.1, "1e-1"]},)"),
              IsErrorWith("lists 0.1 twice"));
  EXPECT_THAT(ParseSingleBlockGrid(R"("candidates": {"lr": [0.1]}, "settings": {"lr": 1},)"),
              IsErrorWith("in both"));
  EXPECT_THAT(ParseSingleBlockGrid(R"("trials": {"seed": 2},)"),
              IsErrorWith("trials: unknown field 'seed'"));
}

TEST(GridJsonTest, RejectsInputPastTheLimits) {
  EXPECT_THAT(ParseGrid(std::string(kMaxGridBytes, '['), GetTestRegistry()),
              IsErrorWith("levels deep"));
  EXPECT_THAT(ParseSingleBlockGrid(std::string(kMaxGridBytes, ' ')),
              IsErrorWith("at most 1048576 bytes"));
}

}  // namespace

}  // namespace augbench
