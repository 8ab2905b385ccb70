#include "benchmarks/interop/npz_writer.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <cerrno>

#include "absl/strings/str_cat.h"

namespace augbench {

std::string FormatNpyHeader(std::string_view type, const std::vector<int64_t>& shape) {
  constexpr size_t kPreamble = 10;
  constexpr size_t kAlignment = 64;
  std::string literal = absl::StrCat("{'descr': '", type, "', 'fortran_order': False, 'shape': (");
  for (const int64_t extent : shape) absl::StrAppend(&literal, extent, ",");
  literal += ")}";
  literal.append(kAlignment - 1 - (kPreamble + literal.size()) % kAlignment, ' ');
  literal += '\n';
  const std::string version_and_length = {1, 0, static_cast<char>(literal.size() & 0xFF),
                                          static_cast<char>(literal.size() >> 8)};
  return absl::StrCat("\x93NUMPY", version_and_length, literal);
}

NpzWriter::NpzWriter(const std::filesystem::path& path)
    : path_(path),
      file_(AtomicFileWriter::Create(path)),
      zip_(archive_write_new(), archive_write_free),
      status_(file_.status()) {
  if (!status_.ok()) return;
  Check(archive_write_set_format_zip(zip_.get()) == ARCHIVE_OK &&
        archive_write_set_options(zip_.get(), "compression-level=1") == ARCHIVE_OK &&
        archive_write_open_filename(zip_.get(), (*file_)->path().c_str()) == ARCHIVE_OK);
}

void NpzWriter::Begin(std::string_view name, std::string_view type,
                      const std::vector<int64_t>& shape, bool compress) {
  if (!status_.ok()) return;
  const std::string header = FormatNpyHeader(type, shape);
  int64_t bytes = type.back() - '0';
  for (const int64_t extent : shape) bytes *= extent;

  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_pathname(entry.get(), absl::StrCat(name, ".npy").c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
  archive_entry_set_size(entry.get(), std::ssize(header) + bytes);
  const auto set_method = compress ? archive_write_zip_set_compression_deflate
                                   : archive_write_zip_set_compression_store;
  Check(set_method(zip_.get()) == ARCHIVE_OK &&
        archive_write_header(zip_.get(), entry.get()) == ARCHIVE_OK);
  Write(header);
}

void NpzWriter::WriteBytes(std::span<const std::byte> bytes) {
  // The library counts a call's bytes in 32 bits.
  constexpr size_t kWriteChunkBytes = 1 << 20;
  while (status_.ok() && !bytes.empty()) {
    const auto chunk = bytes.first(std::min(kWriteChunkBytes, bytes.size()));
    Check(archive_write_data(zip_.get(), chunk.data(), chunk.size()) == std::ssize(chunk));
    bytes = bytes.subspan(chunk.size());
  }
}

void NpzWriter::Check(bool succeeded) {
  if (succeeded) return;
  const int cause = archive_errno(zip_.get());
  status_.Update(absl::ErrnoToStatus(cause > 0 ? cause : EIO, path_.string()));
}

absl::Status NpzWriter::Close() {
  Check(archive_write_close(zip_.get()) == ARCHIVE_OK);
  return status_.ok() ? (*file_)->Commit() : status_;
}

}  // namespace augbench
