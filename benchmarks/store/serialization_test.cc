#include "benchmarks/store/serialization.h"

#include <string>

#include "gtest/gtest.h"

namespace augbench {
namespace {

TEST(SettingsJson, IsCanonicalAndKeepsTypes) {
  const Settings settings = {{"z", true}, {"n", 1}, {"x", 1.0}, {"a", "1"}, {"wd", 5e-5}};
  const std::string text = R"({"a":"1","n":1,"wd":5e-05,"x":1.0,"z":true})";
  EXPECT_EQ(SettingsToJson(settings), text);
  EXPECT_EQ(SettingsFromJson(text).value(), settings);
  EXPECT_EQ(SettingsToJson({}), "{}");
}

TEST(SettingsJson, RejectsWhatIsNotSettings) {
  for (const char* text :
       {"", "[]", "{", R"({"a":null})", R"({"a":[1]})", R"({"a":9223372036854775808})"}) {
    EXPECT_FALSE(SettingsFromJson(text).ok()) << text;
  }
  EXPECT_EQ(SettingsFromJson(std::string(1'000'000, '[')).status().message(),
            "the JSON is nested too deeply");
}

TEST(SettingsJson, ListsChangedAddedAndMissingSettings) {
  const Settings reference = {{"epochs", 200}, {"hidden", 64}, {"lr", 0.01}};
  EXPECT_EQ(FormatChangedSettings(reference, reference), "");
  EXPECT_EQ(FormatChangedSettings({{"epochs", 5}, {"lr", 0.01}, {"per", "pair"}}, reference),
            "epochs=5, hidden unset, per=pair");
}

TEST(FormatCandidates, ShortensOnlyUnbrokenRanges) {
  EXPECT_EQ(FormatCandidates({{"a", {2, 3, 4}}, {"b", {2, 4, 5}}, {"c", {1.0, 2.0, 3.0}}}),
            "a=2..4, b=2|4|5, c=1.0|2.0|3.0");
}

}  // namespace

}  // namespace augbench
