#include "datasets/formats/parsed_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/crc/crc32c.h"
#include "datasets/errors.h"

namespace augbench {

namespace {

constexpr size_t kAlignment = 64;

size_t ComputePadding(size_t size) { return -size % kAlignment; }

// The single list of stored fields, used for both writing and reading. Each part may be const.
template <class Part, class Visitor>
void VisitFields(Part& part, Visitor& visit) {
  using Plain = std::remove_const_t<Part>;
  const auto all = [&](auto&... fields) { (visit(fields), ...); };
  if constexpr (std::is_same_v<Plain, RawDataset>) {
    all(part.data, part.features);
  } else if constexpr (std::is_same_v<Plain, RawColumn>) {
    all(part.source, part.name, part.kind, part.excluded, part.sparse, part.nodes, part.floats,
        part.doubles, part.categories, part.codes);
  } else if constexpr (std::is_same_v<Plain, Dataset>) {
    all(part.graph, part.features, part.graph_starts, part.node_types, part.edge_weights,
        part.directed, part.featureless, part.classes, part.labels, part.label_sets,
        part.given_splits, part.keeps_evaluation_sets, part.benchmark_layout, part.example_ids,
        part.class_names, part.examples_by_id, part.notes, part.warnings);
  } else if constexpr (std::is_same_v<Plain, Split>) {
    all(part.train, part.validation, part.test);
  } else if constexpr (std::is_same_v<Plain, FeatureMatrix>) {
    all(part.positions, part.values);
  } else if constexpr (std::is_same_v<Plain, DenseFeatures>) {
    all(part.width, part.values);
  } else {
    all(part.width, part.offsets, part.columns);
  }
}

template <class T>
concept Numbers = std::is_arithmetic_v<typename T::value_type>;
template <class T>
concept List = requires { typename T::value_type; };
using Features = decltype(Dataset::features);

class Writer {
 public:
  explicit Writer(const std::filesystem::path& path) : file_(path, std::ios::binary) {}

  template <class T>
  void operator()(const T& field) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      const auto number = static_cast<int64_t>(field);
      WriteBytes(&number, sizeof(number));
    } else if constexpr (Numbers<T>) {
      (*this)(field.size());
      WriteBytes(field.data(), field.size() * sizeof(field[0]));
    } else if constexpr (List<T>) {
      (*this)(field.size());
      for (const auto& item : field) (*this)(item);
    } else if constexpr (std::is_same_v<T, Features>) {
      (*this)(std::holds_alternative<DenseFeatures>(field));
      std::visit(*this, field);
    } else {
      VisitFields(field, *this);
    }
  }

  bool WriteChecksum() {
    file_.write(reinterpret_cast<const char*>(&crc_), sizeof(crc_));
    file_.close();
    return file_.good();
  }

 private:
  void WriteBytes(const void* data, size_t size) {
    static constexpr std::array<char, kAlignment> kZeros{};
    for (const std::string_view bytes : {std::string_view(static_cast<const char*>(data), size),
                                         {kZeros.data(), ComputePadding(size)}}) {
      file_ << bytes;
      crc_ = absl::ExtendCrc32c(crc_, bytes);
    }
  }

  std::ofstream file_;
  absl::crc32c_t crc_{0};
};

// Returns zeros and empty arrays after the end of the input.
class Reader {
 public:
  Reader(std::string_view bytes, std::shared_ptr<const void> owner)
      : rest_(bytes), owner_(std::move(owner)) {}

  template <class T>
  void operator()(T& field) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      field = static_cast<T>(ReadNumber());
    } else if constexpr (Numbers<T>) {
      const auto items = ReadElements<typename T::value_type>(ReadNumber());
      if constexpr (std::is_same_v<T, SharedArray<typename T::value_type>>) {
        field = T(items, owner_);
      } else {
        field.assign(items.begin(), items.end());
      }
    } else if constexpr (List<T>) {
      for (size_t count = ReadNumber(); count > 0 && !overran_; --count)
        (*this)(field.emplace_back());
    } else if constexpr (std::is_same_v<T, Features>) {
      if (ReadNumber() != 0) field = DenseFeatures();
      std::visit(*this, field);
    } else {
      VisitFields(field, *this);
    }
  }

  bool at_end() const { return rest_.empty() && !overran_; }

 private:
  template <class T>
  std::span<const T> ReadElements(size_t count) {
    overran_ |= count > rest_.size() / sizeof(T);
    if (overran_) return {};
    const std::span items(reinterpret_cast<const T*>(rest_.data()), count);
    rest_.remove_prefix(items.size_bytes() + ComputePadding(items.size_bytes()));
    return items;
  }

  size_t ReadNumber() {
    const std::span<const size_t> number = ReadElements<size_t>(1);
    return number.empty() ? 0 : number.front();
  }

  std::string_view rest_;  // a multiple of kAlignment long
  std::shared_ptr<const void> owner_;
  bool overran_ = false;
};

}  // namespace

absl::Status WriteParsed(const RawDataset& dataset, const std::string& stamp,
                         const std::filesystem::path& path) {
  Writer write(path);
  write(stamp);
  write(dataset);
  return write.WriteChecksum() ? absl::OkStatus()
                               : absl::ErrnoToStatus(errno == 0 ? EIO : errno, path.string());
}

absl::StatusOr<RawDataset> MapParsed(const std::filesystem::path& path, const std::string& stamp) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return absl::ErrnoToStatus(errno, path.string());
  const absl::Cleanup close_file = [file] { close(file); };
  const size_t size = lseek(file, 0, SEEK_END);
  absl::crc32c_t crc{0};
  if (size % kAlignment != sizeof(crc)) return MalformedInputError(path.string(), ": is truncated");
  void* memory = mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) return absl::ErrnoToStatus(errno, path.string());

  const std::string_view bytes(static_cast<const char*>(memory), size - sizeof(crc));
  Reader read(bytes, std::shared_ptr<void>(memory, [size](void* mapped) { munmap(mapped, size); }));
  std::string stored_stamp;
  read(stored_stamp);
  if (stored_stamp != stamp)
    return MalformedInputError(path.string(), ": the cache does not match its source files");
  RawDataset dataset;
  read(dataset);
  std::memcpy(&crc, bytes.data() + bytes.size(), sizeof(crc));
  if (!read.at_end() || absl::ComputeCrc32c(bytes) != crc)
    return MalformedInputError(path.string(), ": is damaged");
  return dataset;
}

}  // namespace augbench
