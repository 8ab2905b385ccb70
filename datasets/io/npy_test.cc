#include "datasets/io/npy.h"

#include <cmath>
#include <numeric>

#include "absl/strings/str_replace.h"
#include "datasets/testing/fixtures.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::ElementsAre;

template <class T>
absl::StatusOr<Array<T>> ReadArrayFromZip(const std::string& zip) {
  return ReadNpzArray<T>(CreateTempDirectory({{"f.npz", zip}}) / "f.npz", "a");
}

template <class T>
absl::StatusOr<Array<T>> ReadArrayFromNpy(const std::string& npy) {
  return ReadArrayFromZip<T>(EncodeZip({{"a.npy", npy}}));
}

TEST(NpzTest, ConvertsBetweenTypes) {
  const Array<float> bytes =
      ReadArrayFromNpy<float>(EncodeNpy("|i1", "(1L, 2L)", "\xFF\x02")).value();
  EXPECT_THAT(bytes.shape, ElementsAre(1, 2));
  EXPECT_THAT(bytes.elements, ElementsAre(-1, 2));
  EXPECT_THAT(
      ReadArrayFromNpy<int32_t>(EncodeNpy("<f8", "()", ToBytes<double>({7}))).value().elements,
      ElementsAre(7));
}

TEST(NpzTest, ReadsFortranOrder) {
  const std::string npy =
      absl::StrReplaceAll(EncodeNpy("|u1", "(2, 3)", "adbecf"), {{"False", "True "}});
  EXPECT_THAT(ReadArrayFromNpy<int32_t>(npy).value().elements,
              ElementsAre('a', 'b', 'c', 'd', 'e', 'f'));
}

TEST(NpzTest, ListsItsArrays) {
  const std::string zip = EncodeZip({{"a.npy", ""}, {"b.npy", ""}, {"notes.txt", ""}});
  EXPECT_THAT(ListNpzArrays(CreateTempDirectory({{"f.npz", zip}}) / "f.npz").value(),
              ElementsAre("a", "b"));
}

TEST(NpzTest, StreamsALongArrayStoredOrDeflated) {
  std::vector<int32_t> elements(50'000);
  std::iota(elements.begin(), elements.end(), -5);
  for (const bool deflate : {false, true}) {
    EXPECT_EQ(ReadArrayFromZip<int32_t>(EncodeZip({{"a.npy", EncodeNpy(elements)}}, deflate))
                  .value()
                  .elements,
              elements);
  }
}

TEST(NpzTest, RefusesValuesThatDoNotFit) {
  EXPECT_THAT(
      ReadArrayFromNpy<int32_t>(EncodeNpy("<i8", "(2,)", ToBytes<int64_t>({0, int64_t{1} << 32}))),
      FailsWith("f.npz: a: element 1"));
  EXPECT_THAT(ReadArrayFromNpy<int32_t>(EncodeNpy("<f4", "(1,)", ToBytes<float>({0.5}))),
              FailsWith("is 0.5"));
  EXPECT_THAT(ReadArrayFromNpy<float>(EncodeNpy("<f4", "(1,)", ToBytes<float>({NAN}))),
              FailsWith("finite"));
}

TEST(NpzTest, RejectsUnsupportedHeaders) {
  EXPECT_THAT(ReadArrayFromNpy<float>(EncodeNpy("|O", "(1,)", "pickle")), FailsWith("type '|O'"));
  EXPECT_THAT(ReadArrayFromNpy<float>(EncodeNpy(">f4", "(1,)", "1234")),
              FailsWith("little-endian"));
  EXPECT_THAT(ReadArrayFromNpy<float>(EncodeNpy("<f4", "(2000000000,)", "1234")),
              FailsWith("but there are 4"));
  EXPECT_THAT(ReadArrayFromNpy<float>(EncodeNpy("<f4", "(99999, 99999)", "")), FailsWith("limit"));
  EXPECT_THAT(ReadArrayFromNpy<float>("plain text"), FailsWith("npy format"));
  EXPECT_THAT(ReadArrayFromZip<float>(EncodeZip({{"b.npy", EncodeNpy({1})}})),
              FailsWith("a: the file has no such"));
}

TEST(NpzTest, DetectsCorruption) {
  const std::string zip = EncodeZip({{"a.npy", EncodeNpy("|u1", "(6,)", "intact")}});
  EXPECT_THAT(ReadArrayFromZip<float>(absl::StrReplaceAll(zip, {{"intact", "broken"}})),
              FailsWith("f.npz: a: the file is corrupt"));
  EXPECT_THAT(ReadArrayFromZip<float>(zip.substr(0, 120)), FailsWith("corrupt"));
  EXPECT_THAT(ReadArrayFromZip<float>(""), FailsWith("corrupt"));
}

}  // namespace
}  // namespace augbench
