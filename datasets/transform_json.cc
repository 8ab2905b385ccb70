#include "datasets/transform_json.h"

#include <algorithm>
#include <cmath>

#include "datasets/errors.h"
#include "datasets/formats/sparse_matrix.h"
#include "nlohmann/json.hpp"

namespace augbench {

// The names of the fields and of the enumerators are the stored keys and values.
NLOHMANN_JSON_SERIALIZE_ENUM(FeatureScaling, {{FeatureScaling::kFitted, "fitted"},
                                              {FeatureScaling::kUnitRowSum, "unit_row_sum"},
                                              {FeatureScaling::kNone, "none"}})
NLOHMANN_JSON_SERIALIZE_ENUM(RawColumn::Kind, {{RawColumn::Kind::kNumber, "number"},
                                               {RawColumn::Kind::kTimestamp, "timestamp"},
                                               {RawColumn::Kind::kIndex, "index"},
                                               {RawColumn::Kind::kCategory, "category"}})
NLOHMANN_JSON_SERIALIZE_ENUM(ColumnScaler::Kind, {{ColumnScaler::Kind::kIdentity, "identity"},
                                                  {ColumnScaler::Kind::kConstant, "constant"},
                                                  {ColumnScaler::Kind::kSparse, "sparse"},
                                                  {ColumnScaler::Kind::kCentered, "centered"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Standardizer, magnitude, mean, deviation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ColumnScaler, kind, origin, standardizer, compressed, median,
                                   unit, compressed_standardizer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ColumnTransform, name, kind, scaler, marks_missing, categories)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FeatureTransform, scaling, columns, structural_category_count,
                                   log_degree_scaler, graph_checksum, row_sum, dense,
                                   mean_edge_weight)

namespace {

bool HasPositiveDivisors(const ColumnScaler& scaler) {
  return std::min({scaler.standardizer.magnitude, scaler.standardizer.deviation, scaler.unit,
                   scaler.compressed_standardizer.magnitude,
                   scaler.compressed_standardizer.deviation}) > 0;
}

// The library converts any JSON number to any arithmetic type, without a range check.
bool HasScalarsInRange(const nlohmann::json& json) {
  return json.at("structural_category_count").is_number_unsigned() &&
         json.at("graph_checksum").is_number_unsigned() &&
         json.at("structural_category_count") <= kMaxFeatures &&
         std::abs(json.at("row_sum").get<double>()) <= kMaxFeatures;
}

}  // namespace

std::string SerializeTransform(const FeatureTransform& transform) {
  return nlohmann::json(transform).dump();
}

absl::StatusOr<FeatureTransform> ParseTransform(std::string_view json) {
  FeatureTransform transform;
  try {
    nlohmann::json parsed = nlohmann::json::parse(json);
    parsed.emplace("mean_edge_weight", 0);  // the key is optional
    if (!HasScalarsInRange(parsed))
      return MalformedInputError("preprocessing: a count is out of range");
    parsed.get_to(transform);
  } catch (const nlohmann::json::exception& error) {
    return MalformedInputError("preprocessing: ", error.what());
  }
  if (const int64_t width = transform.CountFeatures(); width < 1 || width > kMaxFeatures) {
    return MalformedInputError("preprocessing: has ", width, " features; expected 1 to ",
                               kMaxFeatures);
  }
  if (!HasPositiveDivisors(transform.log_degree_scaler) ||
      !std::ranges::all_of(transform.columns, HasPositiveDivisors, &ColumnTransform::scaler)) {
    return MalformedInputError("preprocessing: a magnitude, deviation or unit is not positive");
  }
  return transform;
}

}  // namespace augbench
