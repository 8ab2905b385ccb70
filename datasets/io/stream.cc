#include "datasets/io/stream.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <memory>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "arrow/result.h"
#include "arrow/util/compression.h"
#include "datasets/errors.h"
#include "gnn/base/file.h"

namespace augbench {
namespace {

absl::Status MakeDamagedError(std::string_view cause) {
  return MalformedInputError("the file is corrupt or its format does not match its extension: ",
                             absl::StripAsciiWhitespace(cause));
}

absl::Status CheckExpansion(int64_t size, int64_t file_size) {
  if (size >= 0 && size <= file_size * kMaxExpansion + (1 << 20)) return absl::OkStatus();
  return MalformedInputError("unpacks to more than the limit of ", kMaxExpansion,
                             " times the file's size");
}

// A libarchive read handle. Enable formats and filters on get(), and then open it.
class ArchiveReader {
 public:
  archive* get() const { return handle_.get(); }

  absl::Status OpenArchive(const std::filesystem::path& path) {
    return CheckResult(archive_read_open_filename(get(), path.c_str(), InputStream::kChunkBytes));
  }

  absl::Status OpenArchive(InputStream& input) {
    input_ = &input;
    return CheckResult(archive_read_open(get(), this, nullptr, ReadChunk, nullptr));
  }

  // Returns null at the end of the archive.
  absl::StatusOr<archive_entry*> ReadHeader() {
    // libarchive converts names to the thread's locale, and loses those that "C" cannot express.
    static const locale_t kUtf8Locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const absl::Cleanup restore = [previous = uselocale(kUtf8Locale)] { uselocale(previous); };
    archive_entry* entry = nullptr;
    const int result = archive_read_next_header(get(), &entry);
    if (result == ARCHIVE_EOF) return nullptr;
    if (result != ARCHIVE_WARN) RETURN_IF_ERROR(CheckResult(result));
    if (archive_entry_pathname(entry) == nullptr)
      return MalformedInputError("a member's name is not text");
    return entry;
  }

  // An InputStream::Source of the current member.
  absl::StatusOr<int64_t> operator()(std::span<char> buffer) const {
    const int64_t size = archive_read_data(get(), buffer.data(), buffer.size());
    RETURN_IF_ERROR(CheckResult(size));
    return size;
  }

 private:
  static la_ssize_t ReadChunk(archive* /*handle*/, void* context, const void** bytes) {
    auto* self = static_cast<ArchiveReader*>(context);
    const absl::StatusOr<std::string_view> chunk = self->input_->Read();
    self->input_status_.Update(chunk.status());
    if (!chunk.ok()) return -1;
    *bytes = chunk->data();
    return std::ssize(*chunk);
  }

  absl::Status CheckResult(int64_t result) const {
    if (result >= 0 || !input_status_.ok()) return input_status_;
    const char* cause = archive_error_string(get());
    return MakeDamagedError(cause == nullptr ? "unexpected end of file" : cause);
  }

  InputStream* input_ = nullptr;
  absl::Status input_status_;
  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
};

// Uses zlib, since libarchive's gzip filter does not verify the CRC.
absl::Status ReadGzip(InputStream& compressed, StreamReader read) {
  const auto codec = arrow::util::Codec::Create(arrow::Compression::GZIP).ValueOrDie();
  const auto inflater = codec->MakeDecompressor().ValueOrDie();
  std::string_view input;
  const auto source = [&](std::span<char> buffer) -> absl::StatusOr<int64_t> {
    while (true) {
      if (input.empty()) {
        ASSIGN_OR_RETURN(input, compressed.Read());
      }
      const bool at_end = input.empty();
      if (inflater->IsFinished()) {
        if (at_end) return 0;
        // Another member may follow, or the zeros with which tar pads its output.
        input.remove_prefix(std::min(input.find_first_not_of('\0'), input.size()));
        if (input.empty()) continue;
        ARROW_UNUSED(inflater->Reset());
      }
      const auto result =
          inflater->Decompress(std::ssize(input), reinterpret_cast<const uint8_t*>(input.data()),
                               std::ssize(buffer), reinterpret_cast<uint8_t*>(buffer.data()));
      if (!result.ok()) return MakeDamagedError(result.status().message());
      input.remove_prefix(result->bytes_read);
      if (result->bytes_written > 0) return result->bytes_written;
      if (at_end && !inflater->IsFinished()) return MakeDamagedError("unexpected end of file");
    }
  };
  InputStream stream(source, -1, compressed.file_size());
  return read(stream);
}

absl::Status ReadBzip2OrXz(InputStream& compressed, StreamReader read) {
  ArchiveReader reader;
  archive_read_support_format_raw(reader.get());
  archive_read_support_filter_bzip2(reader.get());
  archive_read_support_filter_xz(reader.get());
  RETURN_IF_ERROR(reader.OpenArchive(compressed));
  ASSIGN_OR_RETURN(const archive_entry* entry, reader.ReadHeader());
  if (entry == nullptr) return MakeDamagedError("it holds no data");
  InputStream stream(reader, -1, compressed.file_size());
  return read(stream);
}

// Returns whether every member was visited.
absl::StatusOr<bool> VisitMembers(ArchiveReader& reader, int64_t file_size, MemberVisitor visit) {
  int64_t total_size = 0;
  for (int64_t count = 0; count <= kMaxArchiveMembers; ++count) {
    ASSIGN_OR_RETURN(archive_entry * entry, reader.ReadHeader());
    if (entry == nullptr) return true;
    const int64_t size = archive_entry_size(entry);
    RETURN_IF_ERROR(CheckExpansion(size, file_size));
    RETURN_IF_ERROR(CheckExpansion(total_size += size, file_size));
    const std::string name = archive_entry_pathname(entry);
    if (archive_entry_filetype(entry) != AE_IFREG ||
        std::filesystem::path(name).filename().string().starts_with('.')) {
      continue;
    }
    InputStream stream(reader, size, file_size);
    ASSIGN_OR_RETURN(const bool proceed, visit(name, stream));
    if (!proceed) return false;
  }
  return MalformedInputError("holds more than the limit of ", kMaxArchiveMembers, " files");
}

absl::Status VisitTarMembers(InputStream& tar, MemberVisitor visit) {
  ArchiveReader reader;
  archive_read_support_format_tar(reader.get());
  RETURN_IF_ERROR(reader.OpenArchive(tar));
  ASSIGN_OR_RETURN(const bool visited_all, VisitMembers(reader, tar.file_size(), visit));
  // The compressor's checksum follows the end-of-archive marker.
  return visited_all ? tar.SkipToEnd() : absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string_view> InputStream::Peek(int64_t size) {
  buffer_.erase(0, std::exchange(consumed_size_, 0));
  int64_t filled = std::ssize(buffer_);
  buffer_.resize(std::max(size, filled));
  while (filled < size && !at_end_) {
    ASSIGN_OR_RETURN(const int64_t count, source_(std::span(buffer_).subspan(filled)));
    at_end_ = count == 0;
    filled += count;
    RETURN_IF_ERROR(CheckExpansion(total_size_ += count, file_size_));
  }
  buffer_.resize(filled);
  return std::string_view(buffer_).substr(0, size);
}

absl::StatusOr<std::string_view> InputStream::Read(int64_t size) {
  ASSIGN_OR_RETURN(const std::string_view bytes, Peek(size));
  consumed_size_ = bytes.size();
  remaining_ -= std::ssize(bytes);
  return bytes;
}

absl::Status InputStream::SkipToEnd() {
  while (!at_end_) RETURN_IF_ERROR(Read().status());
  return absl::OkStatus();
}

absl::Status ReadPlainFile(const std::filesystem::path& path, StreamReader read) {
  ASSIGN_OR_RETURN(const int64_t size, GetFileSize(path));
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (file == nullptr) return absl::ErrnoToStatus(errno, path.string());
  const auto source = [&](std::span<char> buffer) -> absl::StatusOr<int64_t> {
    const size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (std::ferror(file.get()) != 0) return absl::ErrnoToStatus(errno, "cannot read");
    return static_cast<int64_t>(count);
  };
  InputStream stream(source, size, size);
  return AnnotateStatus(path.string(), read(stream));
}

absl::Status ReadDecompressed(InputStream& stream, StreamReader read) {
  ASSIGN_OR_RETURN(const std::string_view signature, stream.Peek(10));
  if (signature.starts_with("\x1F\x8B")) return ReadGzip(stream, read);
  const bool is_bzip2 = signature.starts_with("BZh") && signature.ends_with("1AY&SY");
  if (is_bzip2 || signature.starts_with("\3757zXZ")) return ReadBzip2OrXz(stream, read);
  return read(stream);
}

absl::Status ForEachArchiveMember(const std::filesystem::path& path, MemberVisitor visit) {
  return ReadPlainFile(path, [&](InputStream& file) {
    ASSIGN_OR_RETURN(const std::string_view signature, file.Peek(4));
    if (signature != "PK\3\4" && signature != "PK\5\6") {
      return ReadDecompressed(file, [&](InputStream& tar) { return VisitTarMembers(tar, visit); });
    }
    ArchiveReader reader;
    archive_read_support_format_zip_seekable(reader.get());
    RETURN_IF_ERROR(reader.OpenArchive(path));
    return VisitMembers(reader, file.file_size(), visit).status();
  });
}

absl::Status ForEachFile(
    std::span<const std::filesystem::path> files,
    absl::FunctionRef<absl::Status(const std::string& name, InputStream&)> visit) {
  for (const std::filesystem::path& file : files) {
    const auto visit_plain = [&](InputStream& stream) { return visit(file.string(), stream); };
    const auto visit_member = [&](const std::string& name,
                                  InputStream& stream) -> absl::StatusOr<bool> {
      const std::string escaped = absl::Utf8SafeCHexEscape(name);
      RETURN_IF_ERROR(
          AnnotateStatus(escaped, visit(absl::StrCat(file.string(), "/", escaped), stream)));
      return true;
    };
    RETURN_IF_ERROR(IsArchiveName(file.string()) ? ForEachArchiveMember(file, visit_member)
                                                 : ReadPlainFile(file, visit_plain));
  }
  return absl::OkStatus();
}

bool IsArchiveName(std::string_view name) {
  constexpr std::array kExtensions = {".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz"};
  return std::ranges::any_of(kExtensions, [&](const char* extension) {
    return absl::EndsWithIgnoreCase(name, extension);
  });
}

}  // namespace augbench
