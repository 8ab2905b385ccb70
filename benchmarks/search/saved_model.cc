#include "benchmarks/search/saved_model.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>
#include <span>

#include "absl/crc/crc32c.h"
#include "absl/strings/str_cat.h"
#include "benchmarks/grid/grid.h"
#include "benchmarks/store/serialization.h"
#include "datasets/preprocessing.h"
#include "datasets/transform_json.h"
#include "gnn/base/file.h"
#include "gnn/base/status.h"

namespace augbench {

// These field names are keys of the file.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReadOptions, nodes, edges, features, encoding, column, ignore,
                                   keep, categorical, unlabeled, decimal, directed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibrator, scale, bias)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ScoreInterval, score, low, high)
NLOHMANN_JSON_SERIALIZE_ENUM(TaskKind, {{TaskKind::kNodes, "nodes"}, {TaskKind::kGraphs, "graphs"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedModel, dataset, data_hash, split_hash, created_at, build,
                                   read_options, task, feature_count, inputs_hash, model, method,
                                   class_names, calibrator, thresholds, positive_class, validation,
                                   test, label_test_score)

namespace {

using Json = nlohmann::json;

static_assert(std::endian::native == std::endian::little);

constexpr int kVersion = 1;
constexpr int64_t kMaxBytes = int64_t{4} << 30;
constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr size_t kChecksumBytes = sizeof(uint32_t);
constexpr std::string_view kFormatKey = R"("augbench_checkpoint")";

template <class T>
std::string_view AsBytes(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

std::string ComputeChecksum(std::string_view bytes) {
  const auto checksum = static_cast<uint32_t>(absl::ComputeCrc32c(bytes));
  return std::string(AsBytes<uint32_t>({&checksum, 1}));
}

std::string GetWeightName(size_t member, size_t index) {
  return absl::StrCat("member.", member, ".weight.", index);
}

std::string GetSerializedName(size_t member) { return absl::StrCat("member.", member, ".model"); }

std::string DumpJson(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

std::string SerializeModel(const SavedModel& model) {
  Json header = {{"__metadata__",
                  {{"augbench_checkpoint", absl::StrCat(kVersion)},
                   {"description", DumpJson(model)},
                   {"split_scores", DumpJson(model.split_scores)},
                   {"metric", GetMetricName(model.metric)},
                   {"settings", SettingsToJson(model.settings)},
                   {"preprocessing", model.read_options.transform == nullptr
                                         ? ""
                                         : SerializeTransform(*model.read_options.transform)}}}};
  std::string data;
  const auto append = [&](const std::string& name, const char* type,
                          const std::vector<int64_t>& shape, std::string_view bytes) {
    header[name] = {{"dtype", type},
                    {"shape", shape},
                    {"data_offsets", {data.size(), data.size() + bytes.size()}}};
    data += bytes;
  };
  // Floats come first, so that they are aligned.
  if (!model.logits.empty()) {
    const int64_t class_count = std::ssize(model.class_names);
    append("logits", "F32", {std::ssize(model.logits) / class_count, class_count},
           AsBytes<float>(model.logits));
  }
  for (size_t member = 0; member < model.members.size(); ++member) {
    for (size_t index = 0; const Checkpoint::Tensor& tensor : model.members[member].tensors)
      append(GetWeightName(member, index++), "F32", tensor.shape, AsBytes<float>(tensor.values));
  }
  for (size_t member = 0; member < model.members.size(); ++member) {
    const std::string& text = model.members[member].serialized_model;
    if (!text.empty()) append(GetSerializedName(member), "U8", {std::ssize(text)}, text);
  }
  append("checksum", "U8", {kChecksumBytes}, std::string(kChecksumBytes, 0));

  std::string text = DumpJson(header);
  text.resize((text.size() + kLengthBytes - 1) / kLengthBytes * kLengthBytes, ' ');
  const uint64_t length = text.size();
  std::string file = absl::StrCat(AsBytes<uint64_t>({&length, 1}), text, data);
  file.resize(file.size() - kChecksumBytes);
  return file += ComputeChecksum(file);
}

// These throw if the header does not describe `data`.
std::string_view GetBytes(const Json& entry, std::string_view data) {
  const auto [begin, end] = entry.at("data_offsets").get<std::pair<size_t, size_t>>();
  if (begin > end || end > data.size()) throw std::out_of_range("data_offsets are out of range");
  return data.substr(begin, end - begin);
}

Checkpoint::Tensor ReadTensor(const Json& entry, std::string_view data) {
  const std::string_view bytes = GetBytes(entry, data);
  Checkpoint::Tensor tensor = {entry.at("shape").get<std::vector<int64_t>>(),
                               std::vector<float>(bytes.size() / sizeof(float))};
  double size = sizeof(float);
  for (const int64_t length : tensor.shape) size *= static_cast<double>(length);
  if (size != static_cast<double>(bytes.size()))
    throw std::out_of_range("a tensor's shape and size disagree");
  std::ranges::copy(bytes, reinterpret_cast<char*>(tensor.values.data()));
  return tensor;
}

absl::Status CheckConsistency(const SavedModel& model) {
  const size_t class_count = model.class_names.size();
  if (class_count >= 2 && model.thresholds.size() == class_count &&
      model.calibrator.bias.size() == class_count &&
      model.members.empty() != model.logits.empty() &&
      (model.positive_class == 0 || model.positive_class == 1))
    return absl::OkStatus();
  return absl::DataLossError("the classes, thresholds and weights of the checkpoint disagree");
}

absl::StatusOr<SavedModel> ParseModel(std::string_view file) try {
  uint64_t length = 0;
  if (file.size() > kLengthBytes) std::memcpy(&length, file.data(), kLengthBytes);
  // The format's key sorts first, so a truncated file still has it.
  if (length == 0 || !file.substr(0, 64).contains(kFormatKey))
    return absl::InvalidArgumentError("is not an augbench checkpoint");
  if (length > file.size() - kLengthBytes ||
      !file.ends_with(ComputeChecksum(file.substr(0, file.size() - kChecksumBytes))))
    return absl::DataLossError(
        "the checkpoint is truncated or damaged: its checksum does not match");
  const Json header = Json::parse(file.substr(kLengthBytes, length));
  const std::string_view data = file.substr(kLengthBytes + length);
  const auto get_text = [&](const char* key) {
    return header.at("__metadata__").at(key).get<std::string>();
  };
  if (get_text("augbench_checkpoint") != absl::StrCat(kVersion)) {
    return absl::FailedPreconditionError(
        absl::StrCat("the checkpoint has format ", get_text("augbench_checkpoint"),
                     ", and this release reads format ", kVersion, "; upgrade augbench"));
  }
  auto model = Json::parse(get_text("description")).get<SavedModel>();
  Json::parse(header.at("__metadata__").value("split_scores", "[]")).get_to(model.split_scores);
  ASSIGN_OR_RETURN(model.metric, ParseMetric(get_text("metric")));
  ASSIGN_OR_RETURN(model.settings, SettingsFromJson(get_text("settings")));
  if (const std::string text = get_text("preprocessing"); !text.empty()) {
    ASSIGN_OR_RETURN(FeatureTransform transform, ParseTransform(text));
    model.read_options.transform = std::make_shared<const FeatureTransform>(std::move(transform));
  }
  if (header.contains("logits")) model.logits = ReadTensor(header.at("logits"), data).values;
  for (size_t member = 0; header.contains(GetWeightName(member, 0)); ++member) {
    Checkpoint& checkpoint = model.members.emplace_back();
    for (size_t index = 0; header.contains(GetWeightName(member, index)); ++index)
      checkpoint.tensors.push_back(ReadTensor(header.at(GetWeightName(member, index)), data));
    if (header.contains(GetSerializedName(member)))
      checkpoint.serialized_model = GetBytes(header.at(GetSerializedName(member)), data);
  }
  RETURN_IF_ERROR(CheckConsistency(model));
  return model;
} catch (const std::exception& error) {
  return absl::DataLossError(absl::StrCat("the checkpoint's header is invalid: ",
                                          std::string_view(error.what()).substr(0, 300)));
}

}  // namespace

absl::Status WriteSavedModel(const std::filesystem::path& path, const SavedModel& model) {
  RETURN_IF_ERROR(CreateDirectories(std::filesystem::absolute(path).parent_path()));
  return WriteFileAtomically(path, SerializeModel(model));
}

absl::StatusOr<SavedModel> ReadSavedModel(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string file, ReadFile(path, kMaxBytes));
  absl::StatusOr<SavedModel> model = ParseModel(file);
  RETURN_IF_ERROR(AnnotateStatus(path.string(), model.status()));
  return model;
}

}  // namespace augbench
