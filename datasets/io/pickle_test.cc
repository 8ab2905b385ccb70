#include "datasets/io/pickle.h"

#include <string>

#include "datasets/testing/fixtures.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::HasSubstr;

std::string GetErrorMessage(std::string_view bytes) {
  return std::string(
      ReadPickle(bytes, [](const PickleValue&) { return absl::OkStatus(); }).message());
}

TEST(PickleTest, ReadsSharedAndNestedValues) {
  // {'a': [300, -2], 'b': (the same list, True)}
  const std::string bytes = EncodePickle(
      "}q\x01(U\x01"
      "a]q\x02(M,\x01J\xFE\xFF\xFF\xFF"
      "eU\x01"
      "bh\x02\x88\x86u");
  EXPECT_EQ(ReadPickle(bytes,
                       [](const PickleValue& value) {
                         EXPECT_EQ(value.FindValue("a").GetItem(0).integer, 300);
                         EXPECT_EQ(value.FindValue("a").GetItem(1).integer, -2);
                         EXPECT_EQ(&value.FindValue("b").GetItem(0), &value.FindValue("a"));
                         EXPECT_EQ(value.FindValue("b").GetItem(1).integer, 1);
                         EXPECT_EQ(&value.FindValue("c").state->GetItem(4),
                                   &PickleValue::GetNone());
                         return absl::CancelledError("used");
                       }),
            absl::CancelledError("used"));
}

TEST(PickleTest, RefusesOtherGlobalsAndProtocols) {
  EXPECT_EQ(GetErrorMessage(EncodePickle("cdatetime\ndate\n)R")),
            "byte 2: the pickle refers to datetime.date, which is not allowed");
  EXPECT_THAT(GetErrorMessage("\x80\x04N."), HasSubstr("protocol 4"));
  EXPECT_THAT(GetErrorMessage("<html>"), HasSubstr("opcode 0x3c"));
}

TEST(PickleTest, RefusesBrokenPrograms) {
  EXPECT_THAT(GetErrorMessage(EncodePickle("T\xFF\xFF\xFF\x7F")), HasSubstr("truncated"));
  EXPECT_THAT(GetErrorMessage(EncodePickle("NR")), HasSubstr("operands"));
  EXPECT_THAT(GetErrorMessage(EncodePickle("]e")), HasSubstr("MARK"));
  EXPECT_THAT(GetErrorMessage(EncodePickle("h\x07")), HasSubstr("not stored"));
  EXPECT_THAT(GetErrorMessage(std::string(kMaxPickleOpcodes + 1, '(')), HasSubstr("limit"));
}

TEST(PickleTest, NestsDeeplyWithoutRecursion) {
  EXPECT_EQ(GetErrorMessage(EncodePickle("N" + std::string(500'000, '\x85'))), "");
}

}  // namespace
}  // namespace augbench
