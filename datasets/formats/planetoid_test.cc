#include "datasets/formats/planetoid.h"

#include "absl/strings/str_cat.h"
#include "datasets/testing/fixtures.h"
#include "datasets/testing/sample_files.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

absl::StatusOr<Dataset> ReadTinyPlanetoid(Files changes) {
  changes.merge(MakeTinyPlanetoid());
  return ReadPlanetoid(CreateTempDirectory(changes) / "ind.t");
}

TEST(PlanetoidTest, PlacesTestRowsByTheirIndex) {
  Dataset expected;
  expected.benchmark_layout = true;
  expected.graph = Csr{5, {0, 1, 2, 2, 3, 4}, {1, 0, 4, 3}};
  expected.features =
      FeatureMatrix{{2, {0, 2, 3, 5, 5, 6}, {0, 1, 1, 0, 1, 0}}, {0.25, 0.75, 1, 0.5, 0.5, 1}};
  expected.labels = {1, 0, 0, 0, 1};
  expected.classes = 2;
  expected.given_splits = {{{0}, {1}, {2, 4}}};
  EXPECT_EQ(ReadTinyPlanetoid({}).value(), expected);
  EXPECT_EQ(ReadTinyPlanetoid({{"ind.t.test.index", "\xEF\xBB\xBF 4\r\n2\r\n\r\n"}}).value(),
            expected);
}

TEST(PlanetoidTest, DoesNotNormalizeSignedFeatures) {
  EXPECT_THAT(
      std::get<FeatureMatrix>(
          ReadTinyPlanetoid({{"ind.t.tx", EncodePickleFeatures({2, 0, -1, 1})}}).value().features)
          .values,
      testing::ElementsAre(1, 3, 1, -1, 1, 2));
}

TEST(PlanetoidTest, NamesTheFileThatIsWrong) {
  EXPECT_THAT(ReadTinyPlanetoid({{"ind.t.test.index", "4\n4\n"}}), FailsWith("test.index: line 2"));
  EXPECT_THAT(ReadTinyPlanetoid({{"ind.t.test.index", "4\n"}}),
              FailsWith("test.index: lists 1 nodes"));
  EXPECT_THAT(ReadTinyPlanetoid({{"ind.t.graph", EncodePickleGraph({{9}})}}),
              FailsWith("graph: has an edge from 0 to 9"));
  EXPECT_THAT(ReadTinyPlanetoid({{"ind.t.graph", EncodePickleGraph({{-1}})}}),
              FailsWith("graph: entry 0"));
  EXPECT_THAT(ReadTinyPlanetoid({{"ind.t.tx", EncodePickleGraph({})}}),
              FailsWith("tx: is not a SciPy"));
  EXPECT_THAT(ReadTinyPlanetoid({{"ind.t.ty", MakeTinyPlanetoid()["ind.t.y"]}}),
              FailsWith("ty: has 1 rows"));
  EXPECT_THAT(ReadTinyPlanetoid({{"ind.t.y", MakeTinyPlanetoid()["ind.t.ally"]}}),
              FailsWith("for validation"));
  EXPECT_THAT(ReadPlanetoid(CreateTempDirectory({}) / "ind.t"),
              FailsWith("ind.t.allx: No such file"));
}

TEST(PlanetoidTest, RefusesEveryTruncatedPickleAndSurvivesEveryChangedByte) {
  for (const char* name : {"ind.t.tx", "ind.t.ally", "ind.t.graph"}) {
    const std::string intact = MakeTinyPlanetoid()[name];
    for (size_t location = 0; location < intact.size(); ++location) {
      EXPECT_THAT(ReadTinyPlanetoid({{name, intact.substr(0, location)}}), FailsWith(name));
      std::string changed = intact;
      changed[location] ^= 1;
      if (const auto result = ReadTinyPlanetoid({{name, changed}}); !result.ok()) {
        EXPECT_THAT(result, FailsWith("ind.t."));
      }
    }
  }
}

}  // namespace
}  // namespace augbench
