#include "benchmarks/store/store.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "SQLiteCpp/Column.h"
#include "SQLiteCpp/Database.h"
#include "SQLiteCpp/Statement.h"
#include "SQLiteCpp/Transaction.h"
#include "SQLiteCpp/VariadicBind.h"
#include "absl/base/no_destructor.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "benchmarks/store/run_record.h"
#include "benchmarks/store/schema.h"
#include "benchmarks/store/serialization.h"
#include "gnn/base/status.h"
#include "nlohmann/json.hpp"

namespace augbench {
namespace {

// Iterates over the runs that an SQL clause selects. May throw SQLite::Exception.
class RunCursor {
 public:
  RunCursor(SQLite::Database& db, std::string_view clause, bool with_curves);

  // Resets the cursor and binds `parameter` to the clause's single placeholder.
  void ResetQuery(const std::string& parameter);

  // Returns the next run, valid until the following call, or null after the last.
  absl::StatusOr<const RunRecord*> ReadNextRun();

 private:
  absl::Status ReadColumns();
  absl::Status ReadCurves();

  SQLite::Statement runs_;
  SQLite::Statement curves_;
  bool with_curves_;
  RunRecord run_;
  // Consecutive rows usually have the same settings, which are then parsed once.
  std::string model_settings_text_ = "{}";
  std::string method_settings_text_ = "{}";
  std::string search_text_ = "{}";
};

static_assert(std::endian::native == std::endian::little, "curves are stored little-endian");

// InsertRun and ReadColumns follow this order.
constexpr std::string_view kColumns =
    "key, dataset, model, method, model_settings, method_settings, split, split_index, seed, role, "
    "search, metric, data_hash, split_hash, device, results_version, status, error, best_epoch, "
    "epochs, train_seconds, diagnostics, flags, build, hardware, finished_at, validation, test";

absl::Status ParseIfChanged(const std::string& text, const auto& parse, std::string& parsed_text,
                            auto& value) {
  if (text == parsed_text) return absl::OkStatus();
  ASSIGN_OR_RETURN(value, parse(text));
  parsed_text = text;
  return absl::OkStatus();
}

// Adds the run and its curves; the caller holds a transaction.
void InsertRun(SQLite::Database& db, const RunRecord& run) {
  SQLite::Statement row(
      db, absl::StrCat("INSERT INTO runs (", kColumns,
                       ", source) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                       "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, :validation, :test, :source)"));
  const TrainResult& outcome = run.outcome;
  SQLite::bind(row, run.key, run.dataset, run.model, run.method, SettingsToJson(run.model_settings),
               SettingsToJson(run.method_settings), run.split, run.split_index, run.seed,
               GetRoleName(run.role), SearchToJson(run.search), run.metric, run.data_hash,
               run.split_hash, run.device, run.results_version, GetRunStatusName(run.status),
               run.error, outcome.best_epoch, outcome.epochs, run.train_seconds,
               SerializeJson(EncodeDiagnostics(outcome.diagnostics)), SerializeJson(outcome.flags),
               run.build, run.hardware, run.finished_at);
  row.bind(":source", run.source);
  if (run.status == RunStatus::kOk) {
    row.bind(":validation", outcome.validation);
    row.bind(":test", outcome.test);
  }
  row.exec();

  const int64_t id = db.getLastInsertRowid();
  SQLite::Statement curve(db, "INSERT INTO curves VALUES (?, ?, ifnull(?, x''))");
  for (const auto& [name, points] : outcome.curves) {
    SQLite::bind(curve, id, name);
    curve.bindNoCopy(3, points.data(), static_cast<int>(points.size() * sizeof(float)));
    curve.exec();
    curve.reset();
  }
}

RunCursor::RunCursor(SQLite::Database& db, std::string_view clause, bool with_curves)
    : runs_(db, absl::StrCat("SELECT ", kColumns, GetFormatVersion(db) > 1 ? ", source" : ", ''",
                             ", id FROM runs ", clause)),
      curves_(db, "SELECT name, points FROM curves WHERE run = ?"),
      with_curves_(with_curves) {}

void RunCursor::ResetQuery(const std::string& parameter) {
  runs_.reset();
  runs_.bind(1, parameter);
}

absl::StatusOr<const RunRecord*> RunCursor::ReadNextRun() {
  if (!runs_.executeStep()) return nullptr;
  absl::Status status = ReadColumns();
  if (status.ok() && with_curves_) status = ReadCurves();
  if (!status.ok()) return MakeCorruptionError(AnnotateStatus("run " + run_.key, status).message());
  return &run_;
}

absl::Status RunCursor::ReadColumns() {
  int column = 0;
  const auto text = [&] { return runs_.getColumn(column++).getString(); };
  const auto count = [&] { return runs_.getColumn(column++).getInt64(); };
  const auto number = [&] { return runs_.getColumn(column++).getDouble(); };
  TrainResult& outcome = run_.outcome;
  run_.key = text();
  run_.dataset = text();
  run_.model = text();
  run_.method = text();
  RETURN_IF_ERROR(
      ParseIfChanged(text(), SettingsFromJson, model_settings_text_, run_.model_settings));
  RETURN_IF_ERROR(
      ParseIfChanged(text(), SettingsFromJson, method_settings_text_, run_.method_settings));
  run_.split = text();
  run_.split_index = count();
  run_.seed = count();
  run_.role = text() == GetRoleName(Role::kTrial) ? Role::kTrial : Role::kFinal;
  RETURN_IF_ERROR(ParseIfChanged(text(), SearchFromJson, search_text_, run_.search));
  run_.metric = text();
  run_.data_hash = text();
  run_.split_hash = text();
  run_.device = text();
  run_.results_version = count();
  run_.status = text() == GetRunStatusName(RunStatus::kOk) ? RunStatus::kOk : RunStatus::kFailed;
  run_.error = text();
  outcome.best_epoch = count();
  outcome.epochs = count();
  run_.train_seconds = number();
  ASSIGN_OR_RETURN(const Json diagnostics, ParseShallowJson(text()));
  ASSIGN_OR_RETURN(outcome.diagnostics, DecodeDiagnostics(diagnostics));
  ASSIGN_OR_RETURN(const Json flags, ParseShallowJson(text()));
  if (!flags.is_array() || !std::ranges::all_of(flags, &Json::is_string)) {
    return absl::InvalidArgumentError("its flags are not a list of strings");
  }
  flags.get_to(outcome.flags);
  run_.build = text();
  run_.hardware = text();
  run_.finished_at = text();
  outcome.validation = number();
  outcome.test = number();
  run_.source = text();
  return absl::OkStatus();
}

absl::Status RunCursor::ReadCurves() {
  run_.outcome.curves.clear();
  curves_.reset();
  curves_.bind(1, runs_.getColumn("id").getInt64());
  while (curves_.executeStep()) {
    const std::string bytes = curves_.getColumn(1).getString();
    if (bytes.size() % sizeof(float) != 0)
      return absl::InvalidArgumentError(absl::StrCat("curve '", curves_.getColumn(0).getString(),
                                                     "': blob size ", bytes.size(),
                                                     " is not a multiple of 4"));
    std::vector<float>& points = run_.outcome.curves[curves_.getColumn(0).getString()];
    points.resize(bytes.size() / sizeof(float));
    std::ranges::copy(bytes, reinterpret_cast<char*>(points.data()));
  }
  return absl::OkStatus();
}

// Converts SQLite and filesystem exceptions to statuses that name the file.
absl::Status CatchStoreErrors(const std::filesystem::path& path,
                              absl::FunctionRef<absl::Status()> work) {
  try {
    return AnnotateStatus(path.string(), work());
  } catch (const SQLite::Exception& error) {
    return AnnotateStatus(path.string(), ConvertSqliteError(error));
  } catch (const std::filesystem::filesystem_error& error) {
    return AnnotateStatus(path.string(), absl::UnavailableError(error.code().message()));
  }
}

absl::Status PutRun(SQLite::Database& db, const RunRecord& run) {
  RETURN_IF_ERROR(CheckStorable(run));
  SQLite::Statement find_ok(db, "SELECT 1 FROM runs WHERE key = ? AND status = 'ok'");
  find_ok.bind(1, run.key);
  if (find_ok.executeStep()) return absl::OkStatus();
  SQLite::Statement forget_failure(db, "DELETE FROM runs WHERE key = ?");
  forget_failure.bind(1, run.key);
  forget_failure.exec();
  InsertRun(db, run);
  return absl::OkStatus();
}

// Indexed by StudyRecord::Kind.
constexpr std::array<std::string_view, 3> kStudyKindNames = {"run", "tune", "merge"};

absl::Status VisitRemainingRuns(RunCursor& cursor, Store::Visitor visit) {
  while (true) {
    ASSIGN_OR_RETURN(const RunRecord* run, cursor.ReadNextRun());
    if (run == nullptr) return absl::OkStatus();
    RETURN_IF_ERROR(visit(*run));
  }
}

}  // namespace

absl::Status CheckStorable(const RunRecord& run) {
  if (run.status == RunStatus::kOk && !std::isfinite(run.outcome.validation + run.outcome.test)) {
    return absl::InvalidArgumentError(
        absl::StrCat("run ", run.key, " has status=ok but validation=", run.outcome.validation,
                     " and test=", run.outcome.test));
  }
  if (run.imported() != run.key.starts_with(kImportedPrefix)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a run must have a source if its key starts with '", kImportedPrefix, "', and only then"));
  }
  return absl::OkStatus();
}

class Store::Connection {
 public:
  static absl::StatusOr<Store> OpenStore(const std::filesystem::path& path, StoreAccess access) {
    std::unique_ptr<Connection> connection;
    RETURN_IF_ERROR(CatchStoreErrors(path, [&]() -> absl::Status {
      ASSIGN_OR_RETURN(SQLite::Database db, OpenDatabase(path, access));
      connection = std::make_unique<Connection>(path, std::move(db), access);
      return absl::OkStatus();
    }));
    return Store(std::move(connection));
  }

  Connection(std::filesystem::path path, SQLite::Database db, StoreAccess access)
      : path_(std::move(path)), db_(std::move(db)) {
    const std::scoped_lock lock(GetWriters().mutex);
    if (access != StoreAccess::kRead) GetWriters().open.insert(this);
  }

  ~Connection() {
    const std::scoped_lock lock(GetWriters().mutex);
    GetWriters().open.erase(this);
  }

  // Runs `work` in one transaction, and rolls back on an error.
  absl::Status RunTransaction(StoreAccess access,
                              absl::FunctionRef<absl::Status(SQLite::Database&)> work) {
    const std::scoped_lock lock(mutex_);
    return CatchStoreErrors(path_, [&] {
      // A writer takes its lock first, since SQLite cannot wait to upgrade one.
      SQLite::Transaction transaction(db_, access == StoreAccess::kWrite
                                               ? SQLite::TransactionBehavior::IMMEDIATE
                                               : SQLite::TransactionBehavior::DEFERRED);
      RETURN_IF_ERROR(work(db_));
      transaction.commit();
      return absl::OkStatus();
    });
  }

  // Uses the open connections, since an exclusive one blocks new connections.
  static void CheckpointWal() {
    const std::scoped_lock lock(GetWriters().mutex);
    for (Connection* connection : GetWriters().open) {
      const std::scoped_lock in_use(connection->mutex_);
      connection->db_.tryExec("PRAGMA wal_checkpoint(FULL)");
    }
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  struct WriterSet {
    std::mutex mutex;
    std::set<Connection*> open;
  };

  static WriterSet& GetWriters() {
    static absl::NoDestructor<WriterSet> writers;
    return *writers;
  }

  std::filesystem::path path_;
  std::mutex mutex_;
  SQLite::Database db_;
};

absl::StatusOr<Store> Store::OpenForWriting(const std::filesystem::path& path) {
  return Connection::OpenStore(path, StoreAccess::kWrite);
}

absl::StatusOr<Store> Store::OpenExclusively(const std::filesystem::path& path) {
  return Connection::OpenStore(path, StoreAccess::kExclusive);
}

absl::StatusOr<Store> Store::OpenForReading(const std::filesystem::path& path) {
  return Connection::OpenStore(path, StoreAccess::kRead);
}

Store::Store(std::unique_ptr<Connection> connection) : connection_(std::move(connection)) {}
Store::Store(Store&&) noexcept = default;
Store& Store::operator=(Store&&) noexcept = default;
Store::~Store() = default;

const std::filesystem::path& Store::path() const { return connection_->path(); }

void Store::CheckpointWal() { Connection::CheckpointWal(); }

absl::Status Store::PutRuns(std::span<const RunRecord> runs) {
  return connection_->RunTransaction(StoreAccess::kWrite, [&](SQLite::Database& db) {
    for (const RunRecord& run : runs) RETURN_IF_ERROR(PutRun(db, run));
    return absl::OkStatus();
  });
}

absl::Status Store::ReplaceImported(std::span<const RunRecord> runs) {
  return connection_->RunTransaction(StoreAccess::kWrite, [&](SQLite::Database& db) {
    for (const RunRecord& run : runs) {
      if (!run.imported()) return absl::InvalidArgumentError("run " + run.key + " is not imported");
      SQLite::Statement remove(db, "DELETE FROM runs WHERE key = ?");
      remove.bind(1, run.key);
      remove.exec();
      RETURN_IF_ERROR(PutRun(db, run));
    }
    return absl::OkStatus();
  });
}

absl::Status Store::PutDataset(const DatasetRecord& dataset) {
  return connection_->RunTransaction(StoreAccess::kWrite, [&](SQLite::Database& db) {
    SQLite::Statement row(db, "REPLACE INTO datasets VALUES (?, ?, ?)");
    SQLite::bind(row, dataset.hash, dataset.name, DescriptionToJson(dataset));
    row.exec();
    return absl::OkStatus();
  });
}

absl::StatusOr<std::vector<DatasetRecord>> Store::ListDatasets() const {
  std::vector<DatasetRecord> datasets;
  RETURN_IF_ERROR(connection_->RunTransaction(StoreAccess::kRead, [&](SQLite::Database& db) {
    if (GetFormatVersion(db) == 1) return absl::OkStatus();
    SQLite::Statement rows(db,
                           "SELECT data_hash, dataset, description FROM datasets ORDER BY 1, 2");
    while (rows.executeStep()) {
      DatasetRecord& dataset = datasets.emplace_back();
      dataset.hash = rows.getColumn(0).getString();
      dataset.name = rows.getColumn(1).getString();
      const absl::Status read = DescriptionFromJson(rows.getColumn(2).getString(), dataset);
      if (!read.ok()) return MakeCorruptionError(AnnotateStatus(dataset.name, read).message());
    }
    return absl::OkStatus();
  }));
  return datasets;
}

absl::Status Store::PutStudy(const StudyRecord& study) {
  // Inserting in index order is several times faster for a large grid.
  std::vector<std::string_view> keys(study.run_keys.begin(), study.run_keys.end());
  std::ranges::sort(keys);
  return connection_->RunTransaction(StoreAccess::kWrite, [&](SQLite::Database& db) {
    db.exec("DELETE FROM studies WHERE kind != 'tune'");
    SQLite::Statement insert_study(db, "INSERT INTO studies (kind) VALUES (?)");
    insert_study.bind(1, std::string(kStudyKindNames.at(std::to_underlying(study.kind))));
    insert_study.exec();
    const int64_t id = db.getLastInsertRowid();
    SQLite::Statement insert_key(db, "INSERT OR IGNORE INTO study_runs VALUES (?, ?)");
    for (const std::string_view key : keys) {
      SQLite::bind(insert_key, id, std::string(key));
      insert_key.exec();
      insert_key.reset();
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<StudyRecord> Store::GetLatestStudy() const {
  StudyRecord study;
  RETURN_IF_ERROR(connection_->RunTransaction(StoreAccess::kRead, [&](SQLite::Database& db) {
    if (GetFormatVersion(db) < 3) return absl::OkStatus();
    SQLite::Statement latest(db, "SELECT id, kind FROM studies ORDER BY id DESC LIMIT 1");
    if (!latest.executeStep()) return absl::OkStatus();
    study.kind = static_cast<StudyRecord::Kind>(
        std::ranges::find(kStudyKindNames, latest.getColumn(1).getString()) -
        kStudyKindNames.begin());
    SQLite::Statement keys(db, "SELECT key FROM study_runs WHERE study = ? ORDER BY key");
    keys.bind(1, latest.getColumn(0).getInt64());
    while (keys.executeStep()) study.run_keys.push_back(keys.getColumn(0).getString());
    return absl::OkStatus();
  }));
  return study;
}

absl::StatusOr<std::vector<StudyRecord>> Store::ListTuneStudies() const {
  std::vector<StudyRecord> studies;
  RETURN_IF_ERROR(connection_->RunTransaction(StoreAccess::kRead, [&](SQLite::Database& db) {
    if (GetFormatVersion(db) == 1) return absl::OkStatus();
    const char* select =
        GetFormatVersion(db) == 2
            ? kSelectFormat2StudyRuns
            : "SELECT study, key FROM studies JOIN study_runs ON study = id WHERE kind = 'tune'";
    SQLite::Statement rows(db, absl::StrCat(select, " ORDER BY 1, 2"));
    for (std::optional<int64_t> previous_id; rows.executeStep();) {
      const int64_t id = rows.getColumn(0).getInt64();
      if (std::exchange(previous_id, id) != id) studies.push_back({StudyRecord::Kind::kTune});
      studies.back().run_keys.push_back(rows.getColumn(1).getString());
    }
    return absl::OkStatus();
  }));
  return studies;
}

absl::StatusOr<std::vector<std::vector<std::string>>> Store::ListOkKeys(
    std::span<const std::string> prefixes) const {
  std::vector<std::vector<std::string>> found;
  RETURN_IF_ERROR(connection_->RunTransaction(StoreAccess::kRead, [&](SQLite::Database& db) {
    // A range uses the index of keys, whose characters all come before the tilde.
    SQLite::Statement query(
        db, "SELECT key FROM runs WHERE key >= ?1 AND key < ?1 || '~' AND status = 'ok'");
    for (const std::string& prefix : prefixes) {
      std::vector<std::string>& keys = found.emplace_back();
      query.bind(1, prefix);
      while (query.executeStep()) keys.push_back(query.getColumn(0).getString());
      query.reset();
    }
    return absl::OkStatus();
  }));
  return found;
}

absl::Status Store::ForEachRun(Curves curves, Visitor visit) const {
  return connection_->RunTransaction(StoreAccess::kRead, [&](SQLite::Database& db) {
    RunCursor cursor(db,
                     "ORDER BY dataset, model, method, model_settings, method_settings, split, "
                     "split_index, seed, key",
                     curves == Curves::kRead);
    return VisitRemainingRuns(cursor, visit);
  });
}

absl::Status Store::ForEachRun(std::span<const std::string> keys, Curves curves,
                               Visitor visit) const {
  return connection_->RunTransaction(StoreAccess::kRead, [&](SQLite::Database& db) {
    RunCursor cursor(db, "WHERE key = ?", curves == Curves::kRead);
    for (const std::string& key : keys) {
      cursor.ResetQuery(key);
      RETURN_IF_ERROR(VisitRemainingRuns(cursor, visit));
    }
    return absl::OkStatus();
  });
}

}  // namespace augbench
