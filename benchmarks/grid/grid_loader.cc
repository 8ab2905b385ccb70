#include "benchmarks/grid/grid_loader.h"

#include <cerrno>
#include <fstream>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "benchmarks/grid/options.h"
#include "benchmarks/text/checked_json.h"
#include "datasets/catalog.h"
#include "gnn/base/status.h"
#include "nlohmann/json.hpp"

namespace augbench {
namespace {

using Json = nlohmann::json;
using Owners = std::span<const Description* const>;

absl::Status MakeTypeError(std::string_view expected, const Json& found) {
  return absl::InvalidArgumentError(
      absl::StrCat("expected ", expected, ", not ", found.dump(-1, ' ', true).substr(0, 60)));
}

// nlohmann::json would silently keep the last of duplicate keys.
absl::StatusOr<Json> ParseJsonWithUniqueKeys(std::string_view text) {
  std::vector<std::set<std::string>> open_objects;
  const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kMaxGridDepth) {
      throw std::runtime_error(absl::StrCat("nested more than ", kMaxGridDepth, " levels deep"));
    }
    if (event == Json::parse_event_t::object_start) open_objects.emplace_back();
    if (event == Json::parse_event_t::object_end) open_objects.pop_back();
    if (event == Json::parse_event_t::key &&
        !open_objects.back().insert(CanonicalizeName(parsed.get<std::string>())).second) {
      throw std::runtime_error(absl::StrCat("the field ", parsed.dump(), " appears twice"));
    }
  };
  return ParseCheckedJson<Json>(text, check);
}

// Returns the object with its field names converted to their spelling in `known`.
absl::StatusOr<Json> ReadFields(const Json& json, const std::vector<std::string>& known) {
  if (!json.is_object()) return MakeTypeError("an object", json);
  Json fields = Json::object();
  for (const auto& [name, value] : json.items()) {
    ASSIGN_OR_RETURN(const size_t position, FindName("field", name, known));
    fields[known[position]] = value;
  }
  return fields;
}

// Sets `result` to the field as parsed by `read`, if the field is present.
template <typename T, typename Reader>
absl::Status ReadOptionalField(const Json& fields, const std::string& name, const Reader& read,
                               T& result) {
  if (!fields.contains(name)) return absl::OkStatus();
  auto value = read(fields[name]);
  RETURN_IF_ERROR(AnnotateStatus(name, value.status()));
  result = *std::move(value);
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadText(const Json& json) {
  if (!json.is_string()) return MakeTypeError("text in quotes", json);
  return json.get<std::string>();
}

absl::StatusOr<std::vector<std::string>> ReadNames(const Json& json) {
  if (!json.is_array()) return MakeTypeError("a list of names", json);
  std::vector<std::string> names;
  for (const Json& item : json) {
    ASSIGN_OR_RETURN(names.emplace_back(), ReadText(item));
  }
  return names;
}

absl::StatusOr<int64_t> ReadCount(const Json& json) {
  if (!json.is_number_unsigned() || json.get<uint64_t>() < 1 ||
      json.get<uint64_t>() > kMaxGridRuns) {
    return MakeTypeError(absl::StrCat("a whole number from 1 to ", kMaxGridRuns), json);
  }
  return json.get<int64_t>();
}

absl::StatusOr<SplitRule> ReadSplit(const Json& json) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(json));
  return ParseSplitRule(text);
}

absl::StatusOr<Metric> ReadMetric(const Json& json) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(json));
  return ParseMetric(text);
}

// Reads the fields that blocks inherit from the grid.
absl::Status ReadInheritedFields(const Json& fields, Block& block) {
  RETURN_IF_ERROR(ReadOptionalField(fields, "split", ReadSplit, block.split));
  return ReadOptionalField(fields, "metric", ReadMetric, block.metric);
}

absl::StatusOr<SettingValue> ReadValue(const Json& json) {
  if (json.is_structured()) return MakeTypeError("a single value", json);
  return json.is_string() ? json.get<std::string>() : json.dump();
}

// Reads a list, or a range of integers such as "1..30".
absl::StatusOr<std::vector<SettingValue>> ReadValues(const Json& json) {
  std::vector<SettingValue> values;
  if (json.is_string()) {
    const std::pair<std::string, std::string> ends =
        absl::StrSplit(json.get<std::string>(), absl::MaxSplits("..", 1));
    int32_t first = 0;
    int32_t last = 0;
    if (absl::SimpleAtoi(ends.first, &first) && absl::SimpleAtoi(ends.second, &last)) {
      for (int64_t value = first; value <= last && value - first <= kMaxCandidateValues; ++value) {
        values.emplace_back(value);
      }
    }
  } else if (json.is_array()) {
    for (const Json& item : json) {
      ASSIGN_OR_RETURN(values.emplace_back(), ReadValue(item));
    }
  }
  if (values.empty() || std::ssize(values) > kMaxCandidateValues) {
    return MakeTypeError(
        absl::StrCat("1 to ", kMaxCandidateValues, R"( values, as in [2, 4] or "1..30")"), json);
  }
  return values;
}

absl::StatusOr<Settings> ReadSettings(const Json& json, Owners owners) {
  if (!json.is_object()) return MakeTypeError("an object", json);
  Settings settings;
  for (const auto& item : json.items()) {
    RETURN_IF_ERROR(
        ReadOptionalField(json, item.key(), ReadValue, settings[CanonicalizeName(item.key())]));
  }
  RETURN_IF_ERROR(CheckSettings(settings, owners));
  return settings;
}

absl::StatusOr<Candidates> ReadCandidates(const Json& json, Owners owners) {
  if (!json.is_object()) return MakeTypeError("an object", json);
  Candidates candidates;
  for (const auto& item : json.items()) {
    const std::string key = CanonicalizeName(item.key());
    RETURN_IF_ERROR(ReadOptionalField(json, item.key(), ReadValues, candidates[key]));
    RETURN_IF_ERROR(CheckSettings({{key, candidates[key].front()}}, owners));
  }
  for (const Description* owner : owners)
    RETURN_IF_ERROR(ResolveCandidates(*owner, candidates).status());
  return candidates;
}

// Reads the fields that runs of either role have.
absl::Status ReadRuns(const Json& fields, Owners owners, std::optional<Repeats>& repeats,
                      Settings& settings) {
  if (fields.contains("seeds")) {
    repeats.emplace();
    RETURN_IF_ERROR(ReadOptionalField(fields, "seeds", ReadCount, repeats->seeds));
    RETURN_IF_ERROR(ReadOptionalField(fields, "splits", ReadCount, repeats->splits));
  } else if (fields.contains("splits")) {
    return absl::InvalidArgumentError("'splits' requires 'seeds', the seed count per split");
  }
  const auto read_settings = [&](const Json& json) { return ReadSettings(json, owners); };
  return ReadOptionalField(fields, "settings", read_settings, settings);
}

absl::Status ReadTrials(const Json& json, Owners owners, Protocol& protocol) {
  ASSIGN_OR_RETURN(const Json fields, ReadFields(json, {"split", "seeds", "splits", "settings"}));
  RETURN_IF_ERROR(ReadOptionalField(fields, "split", ReadSplit, protocol.trial_split));
  return ReadRuns(fields, owners, protocol.trial_repeats, protocol.trial_settings);
}

std::vector<std::string> AddProtocolFields(std::vector<std::string> others) {
  others.insert(others.end(), {"seeds", "splits", "settings", "candidates", "trials"});
  return others;
}

absl::StatusOr<Protocol> ReadProtocol(const Json& fields, Owners owners) {
  Protocol protocol;
  RETURN_IF_ERROR(ReadRuns(fields, owners, protocol.repeats, protocol.settings));
  if (fields.contains("trials"))
    RETURN_IF_ERROR(AnnotateStatus("trials", ReadTrials(fields["trials"], owners, protocol)));
  const auto read_candidates = [&](const Json& json) { return ReadCandidates(json, owners); };
  RETURN_IF_ERROR(ReadOptionalField(fields, "candidates", read_candidates, protocol.candidates));
  for (const auto& [key, values] : protocol.candidates) {
    if (!protocol.settings.contains(key)) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("'", key, "' is in both 'settings' and 'candidates'"));
  }
  return protocol;
}

absl::StatusOr<std::map<Preset, Protocol>> ReadPresets(const Json& json, Owners owners) {
  if (!json.is_object()) return MakeTypeError("an object", json);
  const auto read_one = [&](const Json& body) -> absl::StatusOr<Protocol> {
    ASSIGN_OR_RETURN(const Json fields, ReadFields(body, AddProtocolFields({})));
    return ReadProtocol(fields, owners);
  };
  std::map<Preset, Protocol> presets;
  for (const auto& item : json.items()) {
    ASSIGN_OR_RETURN(const Preset preset, ParsePreset(item.key()));
    RETURN_IF_ERROR(ReadOptionalField(json, item.key(), read_one, presets[preset]));
  }
  return presets;
}

// Reads the overrides that `fields` specifies for the cells of `blocks`.
absl::StatusOr<ProtocolSet> ReadProtocols(const Json& fields, std::span<const Block> blocks) {
  const std::vector<const Description*> owners = ListDescriptions(blocks);
  ProtocolSet protocols;
  ASSIGN_OR_RETURN(protocols.always, ReadProtocol(fields, owners));
  const auto read_presets = [&](const Json& json) { return ReadPresets(json, owners); };
  RETURN_IF_ERROR(ReadOptionalField(fields, "presets", read_presets, protocols.by_preset));
  return protocols;
}

absl::StatusOr<Block> ReadBlock(const Json& json, const Block& inherited,
                                const Registry& registry) {
  ASSIGN_OR_RETURN(const Json fields,
                   ReadFields(json, AddProtocolFields({"datasets", "models", "methods", "split",
                                                       "metric", "presets"})));
  std::map<std::string, std::vector<std::string>> lists;
  for (const std::string axis : {"datasets", "models", "methods"}) {
    RETURN_IF_ERROR(ReadOptionalField(fields, axis, ReadNames, lists[axis]));
    if (lists[axis].empty()) {
      return absl::InvalidArgumentError(absl::StrCat("'", axis, "' must list at least one name"));
    }
  }
  ASSIGN_OR_RETURN(Block block,
                   MakeBlock(lists["datasets"], lists["models"], lists["methods"], registry));
  block.split = inherited.split;
  block.metric = inherited.metric;
  RETURN_IF_ERROR(ReadInheritedFields(fields, block));
  ASSIGN_OR_RETURN(block.protocols, ReadProtocols(fields, {&block, 1}));
  return block;
}

struct BuiltInGrid {
  std::string_view name;
  std::string_view json;
};

constexpr BuiltInGrid kBuiltInGrids[] = {
#include "benchmarks/grid/builtin.inc"
};

}  // namespace

absl::StatusOr<Grid> ParseGrid(std::string_view json, const Registry& registry) {
  if (json.size() > kMaxGridBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("a grid may have at most ", kMaxGridBytes, " bytes"));
  }
  ASSIGN_OR_RETURN(const Json root, ParseJsonWithUniqueKeys(json));
  ASSIGN_OR_RETURN(
      const Json fields,
      ReadFields(root, AddProtocolFields({"about", "blocks", "split", "metric", "presets"})));
  Grid grid;
  Block inherited;
  RETURN_IF_ERROR(ReadOptionalField(fields, "about", ReadText, grid.about));
  RETURN_IF_ERROR(ReadInheritedFields(fields, inherited));
  if (!fields.contains("blocks") || !fields["blocks"].is_array() || fields["blocks"].empty()) {
    return absl::InvalidArgumentError("'blocks' must list at least one block");
  }
  for (const Json& item : fields["blocks"]) {
    absl::StatusOr<Block> block = ReadBlock(item, inherited, registry);
    RETURN_IF_ERROR(AnnotateStatus(absl::StrCat("block ", grid.blocks.size() + 1), block.status()));
    grid.blocks.push_back(*std::move(block));
  }
  ASSIGN_OR_RETURN(grid.protocols, ReadProtocols(fields, grid.blocks));
  return grid;
}

absl::StatusOr<std::string> ReadGridJson(std::string_view name_or_path) {
  const absl::StatusOr<size_t> built_in = FindName("grid", name_or_path, ListBuiltInGrids());
  if (built_in.ok()) return std::string(kBuiltInGrids[*built_in].json);

  std::ifstream file(std::string(name_or_path), std::ios::binary);
  const bool looks_like_path = name_or_path.find_first_of("./") != std::string_view::npos;
  if (!file && FindInCatalog(CanonicalizeName(name_or_path)) != nullptr) {
    return absl::InvalidArgumentError(absl::StrCat(
        "'", name_or_path, "' is a dataset, not a grid; give it as in --dataset cora,citeseer"));
  }
  if (!file && !looks_like_path) return built_in.status();
  // One byte over the limit is enough for ParseGrid to reject it.
  std::string text(kMaxGridBytes + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!file.is_open() || file.bad()) return absl::ErrnoToStatus(errno, name_or_path);
  text.resize(file.gcount());
  return text;
}

std::vector<std::string> ListBuiltInGrids() {
  std::vector<std::string> names;
  for (const BuiltInGrid& grid : kBuiltInGrids) names.emplace_back(grid.name);
  return names;
}

absl::StatusOr<Grid> LoadGrid(std::string_view name_or_path, const Registry& registry) {
  ASSIGN_OR_RETURN(const std::string text, ReadGridJson(name_or_path));
  absl::StatusOr<Grid> grid = ParseGrid(text, registry);
  RETURN_IF_ERROR(AnnotateStatus(name_or_path, grid.status()));
  return grid;
}

}  // namespace augbench
