#include "benchmarks/text/formatting.h"

#include "gtest/gtest.h"

namespace augbench {
namespace {

TEST(PlainText, OneLineIsSafeToPrintAndCutsBetweenCharacters) {
  EXPECT_EQ(SanitizeLine("a\n\x1b[0m\xff!"), "a  [0m!");
  EXPECT_EQ(SanitizeLine("éééé", 4), "éééé");
  EXPECT_EQ(SanitizeLine("ééééé", 4), "ééé…");
}

TEST(PlainText, AlignsByCharactersNotBytes) {
  EXPECT_EQ(AlignColumns({{"a", "b", ""}, {"±±±", "c", "d"}}), "a    b\n±±±  c  d\n");
}

TEST(PlainText, HasNoNegativeZero) {
  EXPECT_EQ(FormatSignedPoints(-1e-9), "+0.00");
  EXPECT_EQ(FormatSignedPoints(-0.016), "-0.02");
  EXPECT_EQ(FormatInterval(-0.0004, 0.002, 3), "+0.000 [-0.002, +0.002]");
}

}  // namespace

}  // namespace augbench
