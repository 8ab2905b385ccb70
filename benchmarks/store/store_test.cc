#include "benchmarks/store/store.h"

#include <sys/resource.h>
#include <sys/vfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <fstream>
#include <thread>

#include "SQLiteCpp/Database.h"
#include "benchmarks/store/test_runs.h"
#include "gmock/gmock.h"
#include "gnn/base/file.h"
#include "gtest/gtest.h"

// Replaces libc's function in this binary. A directory named "type-HEX" has that file system type.
// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" int statfs(const char* path, struct statfs* result) noexcept {
  const std::string name = std::filesystem::path(path).filename();
  *result = {.f_type = name.starts_with("type-") ? std::stol(name.substr(5), nullptr, 16) : 0};
  return 0;
}
namespace augbench {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum StudyRecord::Kind;

void RunSql(const fs::path& path, const std::string& sql) {
  SQLite::Database(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
}

RunRecord MarkRunFailed(RunRecord run, const std::string& error) {
  run.status = RunStatus::kFailed;
  run.error = error;
  run.outcome.validation = run.outcome.test = 0;
  return run;
}

RunRecord MakeFailedEdgeCaseRun() {
  RunRecord failed = MarkRunFailed(MakeEdgeCaseRun(), "the loss is not finite");
  failed.key = "k2";
  failed.role = Role::kFinal;
  failed.search = {};
  failed.outcome = {};
  return failed;
}

RunRecord MakeImportedRun() {
  RunRecord run = MakeEdgeCaseRun();
  run.key = "imported-k3";
  run.model = "gin";
  run.source = "PyG 2.6";
  return run;
}

fs::path MakeClosedStore() {
  return MakeTempStore({MakeFakeRuns("vanilla", std::vector<double>(20, 80))}).path();
}

void ExpectStoreRejectedAndUnchanged(const fs::path& path, const std::string& cause) {
  const std::string before = ReadFile(path).value();
  for (const auto open : {Store::OpenForReading, Store::OpenForWriting}) {
    const absl::StatusOr<Store> store = open(path);
    const absl::Status status =
        !store.ok() || open == Store::OpenForWriting
            ? store.status()
            : store->ForEachRun(Curves::kRead, [](const RunRecord&) { return absl::OkStatus(); });
    EXPECT_THAT(status.message(), HasSubstr(path.string() + ": " + cause));
  }
  EXPECT_TRUE(ReadFile(path).value() == before);
}

TEST(Store, KeepsEveryFieldAcrossReopening) {
  const fs::path path = MakeTempDirectory() / "new folder" / "a?b#c%20.db";
  ASSERT_TRUE(Store::OpenForWriting(path)->Put(MakeEdgeCaseRun()).ok());
  EXPECT_THAT(ReadAllRuns(Store::OpenForReading(path).value()), ElementsAre(MakeEdgeCaseRun()));
  EXPECT_EQ(std::vector<fs::path>(fs::directory_iterator(path.parent_path()), {}),
            std::vector{path});
}

TEST(Store, ReplacesImportedRunsOnlyAndAtomically) {
  Store store = Store::OpenForWriting(MakeTempDirectory() / "runs.db").value();
  ASSERT_TRUE(store.PutRuns(std::vector{MakeEdgeCaseRun(), MakeImportedRun()}).ok());
  RunRecord corrected = MakeImportedRun();
  corrected.outcome.test = 12.5;
  EXPECT_THAT(store.ReplaceImported(std::vector{corrected, MakeEdgeCaseRun()}).message(),
              HasSubstr("is not imported"));
  EXPECT_THAT(ReadAllRuns(store), ElementsAre(MakeEdgeCaseRun(), MakeImportedRun()));
  ASSERT_TRUE(store.ReplaceImported(std::vector{corrected}).ok());
  EXPECT_THAT(ReadAllRuns(store), ElementsAre(MakeEdgeCaseRun(), corrected));
}

TEST(Store, OpensFormat1Completely) {
  const fs::path path = MakeTempDirectory() / "old.db";
  RunSql(path, ReadFile("benchmarks/store/testdata/format1.sql").value());
  const RunRecord failed = MakeFailedEdgeCaseRun();
  const std::string bytes = ReadFile(path).value();
  EXPECT_THAT(ReadAllRuns(Store::OpenForReading(path).value()),
              ElementsAre(MakeEdgeCaseRun(), failed));
  EXPECT_TRUE(Store::OpenForReading(path)->ListDatasets().value().empty());
  EXPECT_TRUE(ReadFile(path).value() == bytes);

  // A writer upgrades it, even under a reader.
  const Store reader = Store::OpenForReading(path).value();
  Store writer = Store::OpenForWriting(path).value();
  ASSERT_TRUE(writer.Put(MakeImportedRun()).ok());
  ASSERT_TRUE(writer.PutDataset(MakeEdgeCaseDataset()).ok());
  EXPECT_THAT(ReadAllRuns(reader), ElementsAre(MakeEdgeCaseRun(), failed, MakeImportedRun()));
  EXPECT_THAT(reader.ListDatasets().value(), ElementsAre(MakeEdgeCaseDataset()));
}

TEST(Store, OpensFormat2Completely) {
  const fs::path path = MakeTempDirectory() / "old.db";
  RunSql(path, ReadFile("benchmarks/store/testdata/format2.sql").value());
  for (const auto open : {Store::OpenForReading, Store::OpenForWriting}) {
    const Store store = open(path).value();
    EXPECT_THAT(ReadAllRuns(store),
                ElementsAre(MakeEdgeCaseRun(), MakeFailedEdgeCaseRun(), MakeImportedRun()));
    EXPECT_THAT(store.ListDatasets().value(), ElementsAre(MakeEdgeCaseDataset()));
  }
}

TEST(Store, OpensFormat3Completely) {
  const fs::path path = MakeTempDirectory() / "old.db";
  RunSql(path, ReadFile("benchmarks/store/testdata/format3.sql").value());
  for (const auto open : {Store::OpenForReading, Store::OpenForWriting}) {
    const Store store = open(path).value();
    EXPECT_THAT(ReadAllRuns(store),
                ElementsAre(MakeEdgeCaseRun(), MakeFailedEdgeCaseRun(), MakeImportedRun()));
    EXPECT_THAT(store.ListTuneStudies().value(), ElementsAre(StudyRecord{kTune, {"k1", "k2"}}));
    EXPECT_EQ(store.GetLatestStudy().value(), (StudyRecord{kRun, {"k2"}}));
  }
}

TEST(Store, MigratesTuneMemosOfFormat2ToStudies) {
  const fs::path path = MakeTempDirectory() / "old.db";
  RunSql(path, ReadFile("benchmarks/store/testdata/format2.sql").value() +
                   "INSERT INTO memos VALUES ('tuned-d1-9', 'k2 k1'), ('tuned-d1-10', 'k2'),"
                   "('tune-d1', '{}')");
  for (const auto open : {Store::OpenForReading, Store::OpenForWriting, Store::OpenForReading}) {
    const Store store = open(path).value();
    EXPECT_THAT(store.ListTuneStudies().value(),
                ElementsAre(StudyRecord{kTune, {"k1", "k2"}}, StudyRecord{kTune, {"k2"}}));
    EXPECT_EQ(store.GetLatestStudy().value(), StudyRecord{kMerge});
  }
}

TEST(Store, KeepsEveryTuneStudyAndTheLatestStudy) {
  Store store = MakeTempStore({});
  const StudyRecord tune = {kTune, {"a", "b"}};
  for (const StudyRecord& study :
       std::vector<StudyRecord>{{kRun, {"a", "c"}}, tune, {kRun, {"d"}}, {kRun}, {kMerge}}) {
    ASSERT_TRUE(store.PutStudy(study).ok());
    EXPECT_EQ(store.GetLatestStudy().value(), study);
  }
  EXPECT_THAT(store.ListTuneStudies().value(), ElementsAre(tune));
}

TEST(Store, KeepsImportedRunsFromOurKeysAndCommitsAllOrNone) {
  Store store = MakeTempStore({});
  RunRecord mismatched_run = MakeImportedRun();
  mismatched_run.key = "k3";
  EXPECT_FALSE(store.PutRuns(std::vector{MakeEdgeCaseRun(), mismatched_run}).ok());
  EXPECT_TRUE(ReadAllRuns(store).empty());
}

TEST(Store, ReplacesOnlyFailedRuns) {
  Store store = MakeTempStore({});
  const RunRecord ok = MakeFakeRun("vanilla", 0, 80);
  const std::vector<std::string> keys = {"other", ok.key, "van"};
  for (const RunRecord& failed : {MarkRunFailed(ok, "first"), MarkRunFailed(ok, "second")}) {
    ASSERT_TRUE(store.Put(failed).ok());
    EXPECT_THAT(ReadAllRuns(store), ElementsAre(failed));
    EXPECT_THAT(store.ListOkKeys(keys).value(), testing::Each(testing::IsEmpty()));
  }
  for (const RunRecord& run : {ok, MarkRunFailed(ok, "third"), MakeFakeRun("vanilla", 0, 70)}) {
    ASSERT_TRUE(store.Put(run).ok());
    EXPECT_THAT(ReadAllRuns(store), ElementsAre(ok));
    EXPECT_THAT(store.ListOkKeys(keys).value(),
                ElementsAre(testing::IsEmpty(), ElementsAre(ok.key), ElementsAre(ok.key)));
  }
  EXPECT_FALSE(store.Put(MakeFakeRun("vanilla", 1, NAN)).ok());
}

TEST(Store, ReadsChosenRunsWithoutCurves) {
  const Store store = MakeTempStore({MakeFakeRuns("vanilla", {70, 71, 72})});
  const std::vector<std::string> keys = {"k3", "absent", "k1"};
  std::vector<double> tests;
  const auto note = [&](const RunRecord& run) {
    EXPECT_TRUE(run.outcome.curves.empty());
    tests.push_back(run.outcome.test);
    return absl::OkStatus();
  };
  ASSERT_TRUE(store.ForEachRun(keys, Curves::kSkip, note).ok());
  EXPECT_THAT(tests, ElementsAre(72, 70));
}

TEST(Store, ReadersNeitherCreateNorWrite) {
  const fs::path directory = MakeTempDirectory();
  EXPECT_TRUE(absl::IsNotFound(Store::OpenForReading(directory / "a" / "b.db").status()));
  EXPECT_TRUE(fs::is_empty(directory));
  EXPECT_FALSE(Store::OpenForReading(MakeClosedStore())->Put(MakeEdgeCaseRun()).ok());
}

TEST(Store, RejectsOtherFiles) {
  const fs::path directory = MakeTempDirectory();
  for (const char* text : {"x", "dataset,model\ncora,gcn\n"}) {
    std::ofstream(directory / "text") << text;
    ExpectStoreRejectedAndUnchanged(directory / "text", "not an augbench store");
  }
  RunSql(directory / "other.db", "PRAGMA journal_mode = WAL; CREATE TABLE runs (x)");
  ExpectStoreRejectedAndUnchanged(directory / "other.db", "not an augbench store");
  EXPECT_THAT(Store::OpenForWriting(directory).status().message(),
              HasSubstr("not an augbench store"));
}

TEST(Store, RejectsANewerFormat) {
  const fs::path path = MakeClosedStore();
  RunSql(path, "PRAGMA user_version = 99");
  ExpectStoreRejectedAndUnchanged(path, "the store is from a newer augbench (format 99");
}

TEST(Store, RejectsCorruption) {
  for (const int lost : {3, 8192}) {
    const fs::path cut = MakeClosedStore();
    fs::resize_file(cut, fs::file_size(cut) - lost);
    ExpectStoreRejectedAndUnchanged(cut, "the store is damaged");
  }
  const fs::path overwritten = MakeClosedStore();
  std::fstream(overwritten, std::ios::in | std::ios::out).seekp(-4096, std::ios::end)
      << std::string(4096, 'x');
  ExpectStoreRejectedAndUnchanged(overwritten, "the store is damaged");
}

TEST(Store, KeepsItsRunsWhenTheDiskIsFull) {
  Store store = MakeTempStore({MakeFakeRuns("vanilla", {80})});
  const std::vector<RunRecord> before = ReadAllRuns(store);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full = {fs::file_size(store.path().string() + "-wal") + 5000, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full);
  const absl::Status refused = store.Put(MakeFakeRun("vanilla", 1, 80));
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_THAT(refused.message(), HasSubstr("free space"));
  EXPECT_EQ(ReadAllRuns(Store::OpenForReading(store.path()).value()), before);
  EXPECT_TRUE(store.Put(MakeFakeRun("vanilla", 1, 80)).ok());
}

TEST(Store, NeedsNoSharedMemoryWhenExclusive) {
  const fs::path path = MakeTempDirectory() / "alone.db";
  for (int seed = 0; seed < 2; ++seed) {
    Store store = Store::OpenExclusively(path).value();
    ASSERT_TRUE(store.Put(MakeFakeRun("vanilla", seed, 80)).ok());
    EXPECT_FALSE(fs::exists(path.string() + "-shm"));
  }
  EXPECT_EQ(ReadAllRuns(Store::OpenForReading(path).value()).size(), 2);
}

TEST(Store, UsesSharedMemoryOnlyOnLocalFileSystems) {
  // ext4, NFS, Lustre, GPFS and CIFS.
  for (const std::string type : {"ef53", "6969", "0bd00bd0", "47504653", "ff534d42"}) {
    const fs::path path = MakeTempDirectory() / ("type-" + type) / "runs.db";
    Store store = Store::OpenForWriting(path).value();
    ASSERT_TRUE(store.Put(MakeFakeRun("vanilla", 0, 80)).ok());
    EXPECT_EQ(fs::exists(path.string() + "-shm"), type == "ef53") << type;
  }
}

TEST(Store, IsCreatedAndSharedByProcessesAndThreads) {
  constexpr int kProcesses = 8;
  constexpr int kSeeds = 10;
  const fs::path path = MakeTempDirectory() / "shared.db";
  for (int process = 0; process < kProcesses; ++process) {
    if (fork() != 0) continue;
    Store store = Store::OpenForWriting(path).value();
    const auto put_all = [&](const std::string& method) {
      for (int seed = 0; seed < kSeeds; ++seed) {
        if (!store.Put(MakeFakeRun(method, seed, 80)).ok()) _exit(1);
      }
    };
    std::thread concurrent_writer(put_all, "vanilla");
    put_all(std::string(process + 1, 'm'));
    concurrent_writer.join();
    _exit(0);  // without closing the store, as in a crash
  }
  for (int status = 0; wait(&status) > 0;) EXPECT_EQ(status, 0);
  EXPECT_EQ(ReadAllRuns(Store::OpenForReading(path).value()).size(), (kProcesses + 1) * kSeeds);
}

}  // namespace

}  // namespace augbench
