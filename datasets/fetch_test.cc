#include "datasets/fetch.h"

#include <cstdlib>
#include <thread>

#include "absl/strings/str_cat.h"
#include "datasets/testing/fixtures.h"
#include "datasets/testing/http_server.h"
#include "gmock/gmock.h"
#include "gnn/base/file.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::SizeIs;

constexpr const char* kGoodReply = "200 OK\r\nContent-Length: 3\r\n\r\nabc";
constexpr const char* kCutReply = "200 OK\r\nContent-Length: 3\r\n\r\na";

HttpServer StartServer(std::vector<std::string> replies, const std::string& target = "f") {
  return HttpServer({{target, std::move(replies)}});
}

// Returns an entry with one file whose content is "abc".
CatalogEntry MakeCatalogEntry(const HttpServer& origin) {
  return {.name = "toy",
          .url = origin.url(),
          .files = {{"f", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}}};
}

DataLocations MakeEmptyCache() {
  return {.cache = CreateTempDirectory({}) / "new", .initial_backoff = {}};
}

std::string FetchFileContents(const CatalogEntry& entry,
                              const DataLocations& locations = MakeEmptyCache()) {
  return ReadFile(FetchFiles(entry, locations).value() / entry.files[0].name).value();
}

TEST(FetchTest, PrefersTheUsersDirectoryToTheCache) {
  const HttpServer origin;
  DataLocations locations{.data = CreateTempDirectory({{"toy/f", "abc"}}),
                          .cache = CreateTempDirectory({{"toy/f", "abc"}})};
  EXPECT_EQ(FetchFiles(MakeCatalogEntry(origin), locations).value(), locations.data / "toy");
  locations.data = CreateTempDirectory({});
  EXPECT_EQ(FetchFiles(MakeCatalogEntry(origin), locations).value(), locations.cache / "toy");
}

TEST(FetchTest, DownloadsThroughARedirect) {
  const HttpServer origin(
      {{"f", {"302 Found\r\nLocation: /moved\r\n\r\n"}}, {"moved", {kGoodReply}}});
  const DataLocations locations = MakeEmptyCache();
  EXPECT_FALSE(HasFiles(MakeCatalogEntry(origin), locations));
  EXPECT_EQ(FetchFileContents(MakeCatalogEntry(origin), locations), "abc");
  EXPECT_TRUE(HasFiles(MakeCatalogEntry(origin), locations));
}

TEST(FetchTest, UsesTheMirrorInPlaceOfTheOrigin) {
  const HttpServer origin;
  const HttpServer mirror = StartServer({kGoodReply}, "toy/f");
  EXPECT_EQ(FetchFileContents(MakeCatalogEntry(origin),
                              {.cache = CreateTempDirectory({}), .mirror = mirror.url() + "/"}),
            "abc");
}

TEST(FetchTest, GoesThroughAProxy) {
  const HttpServer origin;
  const HttpServer proxy = StartServer({kGoodReply}, origin.url() + "/f");
  setenv("http_proxy", proxy.url().c_str(), 1);
  EXPECT_EQ(FetchFileContents(MakeCatalogEntry(origin)), "abc");
  unsetenv("http_proxy");
}

TEST(FetchTest, RetriesAfterBusyAndHtmlResponses) {
  const HttpServer origin = StartServer(
      {"429 Slow Down\r\n\r\n", "503 Busy\r\n\r\n", "200 OK\r\n\r\n<html>", kGoodReply});
  EXPECT_EQ(FetchFileContents(MakeCatalogEntry(origin)), "abc");
}

TEST(FetchTest, ResumesACutDownloadOrStartsOver) {
  HttpServer resuming = StartServer(
      {kCutReply, "206 Partial\r\nContent-Range: bytes 1-2/3\r\nContent-Length: 2\r\n\r\nbc"});
  EXPECT_EQ(FetchFileContents(MakeCatalogEntry(resuming)), "abc");
  EXPECT_THAT(resuming.requests().back(), HasSubstr("Range: bytes=1-"));
  const HttpServer plain = StartServer({kCutReply, kGoodReply});
  EXPECT_EQ(FetchFileContents(MakeCatalogEntry(plain)), "abc");
}

TEST(FetchTest, GivesUpKeepsNothingAndSaysWhereToPutTheFiles) {
  const std::vector<std::tuple<const char*, const char*, int>> cases = {
      {"200 OK\r\n\r\n\n<html>", "a web page", 5},
      {"200 OK\r\n\r\nabd", "what arrived is damaged", 5},
      {kCutReply, "2 bytes missing", 11},
      {"503 Busy\r\n\r\n", "503", 5},
      {"403 Forbidden\r\n\r\n", "403", 1},
      {"302 Found\r\nLocation: /f\r\n\r\n", "redirects", 11},
      {"200 OK\r\nContent-Length: 9999999999\r\n\r\n", "size exceeded", 1}};
  for (const auto& [reply, cause, requests] : cases) {
    HttpServer origin = StartServer({reply});
    const DataLocations locations = MakeEmptyCache();
    EXPECT_THAT(FetchFiles(MakeCatalogEntry(origin), locations),
                AllOf(FailsWith(cause),
                      FailsWith("$AUGBENCH_DATA/toy/\n    f from " + origin.url() + "/f")));
    EXPECT_THAT(origin.requests(), SizeIs(requests)) << cause;
    for (const fs::path& left : fs::directory_iterator(locations.cache / "toy"))
      EXPECT_EQ(left.filename(), ".lock-f");
  }
}

TEST(FetchTest, TakesAFileWithoutAChecksumOnlyIfItIsWhole) {
  const Files files = {{"f.zip", EncodeZip({{"a", "text"}})},
                       {"f.npy", EncodeNpy({1, 2, 3, 4, 5})},
                       {"f.json", "{\"tr\": [0, 1, 2, 3, 4, 5, 6]}\n"}};
  for (const auto& [name, bytes] : files) {
    const std::string head = "200 OK\r\n\r\n";
    const HttpServer origin = StartServer(
        {head, head + "<html>", head + bytes.substr(0, bytes.size() / 2), head + bytes}, "by-id");
    EXPECT_EQ(FetchFileContents(
                  {.name = "toy", .files = {{.name = name, .url = origin.url() + "/by-id"}}}),
              bytes);
  }
}

TEST(FetchTest, OfSeveralAtOnceOneDownloads) {
  HttpServer origin = StartServer({kGoodReply});
  const DataLocations locations{.cache =
                                    CreateTempDirectory({{"toy/f.1.partial", "left by a crash"}})};
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads)
      thread = std::jthread(
          [&] { EXPECT_EQ(FetchFileContents(MakeCatalogEntry(origin), locations), "abc"); });
  }
  EXPECT_THAT(origin.requests(), SizeIs(1));
  EXPECT_FALSE(fs::exists(locations.cache / "toy/f.1.partial"));
}

TEST(FetchTest, ReplacesADamagedFileOnlyInTheCacheAndOnlyOnline) {
  const HttpServer origin = StartServer({kGoodReply});
  const fs::path damaged = CreateTempDirectory({{"toy/f", "abd"}});
  const std::string message = (damaged / "toy/f").string() + " is damaged";
  EXPECT_THAT(
      FetchFiles(MakeCatalogEntry(origin), {.data = damaged, .cache = CreateTempDirectory({})}),
      FailsWith(message));
  EXPECT_THAT(FetchFiles(MakeCatalogEntry(origin), {.cache = damaged, .offline = true}),
              FailsWith(message));
  EXPECT_EQ(FetchFileContents(MakeCatalogEntry(origin), {.cache = damaged}), "abc");
}

TEST(FetchTest, KeepsResumingWhileEachAttemptAddsBytes) {
  const std::string json = "{\"tr\": [0, 1, 2]}";
  std::vector<std::string> replies;
  replies.reserve(json.size());
  for (size_t start = 0; start < json.size(); ++start) {
    replies.push_back(absl::StrCat(
        "206 Partial\r\nContent-Range: bytes ", start, "-", json.size() - 1, "/", json.size(),
        "\r\nContent-Length: ", json.size() - start, "\r\n\r\n", json.substr(start, 1)));
  }
  const HttpServer origin = StartServer(replies, "f.json");
  EXPECT_EQ(FetchFileContents({.name = "toy", .url = origin.url(), .files = {{"f.json"}}}), json);
}

TEST(FetchTest, TrustsTheCertificateAuthoritiesThatTheEnvironmentNames) {
  const HttpServer origin({{"f", {kGoodReply}}}, /*use_tls=*/true);
  const fs::path bundle = CreateTempDirectory({{"ca.pem", origin.certificate()}}) / "ca.pem";
  EXPECT_THAT(FetchFiles(MakeCatalogEntry(origin), MakeEmptyCache()), FailsWith("certificate"));
  for (const char* variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
    setenv(variable, bundle.c_str(), 1);
    EXPECT_EQ(FetchFileContents(MakeCatalogEntry(origin)), "abc") << variable;
    unsetenv(variable);
  }
}

}  // namespace

}  // namespace augbench
