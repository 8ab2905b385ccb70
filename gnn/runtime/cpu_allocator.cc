#include "gnn/runtime/cpu_allocator.h"

#include <c10/core/CPUAllocator.h>
#include <c10/core/alignment.h>
#include <mimalloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <new>

#include "absl/cleanup/cleanup.h"

namespace augbench {

namespace {

// Per-thread cache of recently freed blocks. Every epoch requests the same sizes, and so reuses
// memory that is still in this core's cache; mimalloc would exchange large blocks between threads.
class BlockCache {
 public:
  static bool CanCache(size_t bytes) {
    return (size_t{16} << 10) <= bytes && bytes <= kMaxBytes / 2;
  }

  // Returns the most recently freed block of 1 to 1.5 times `bytes`, or null.
  void* AcquireBlock(size_t bytes) {
    for (size_t i = count_; i-- > 0;) {
      if (bytes <= blocks_[i].bytes && blocks_[i].bytes <= bytes + bytes / 2) return RemoveBlock(i);
    }
    return nullptr;
  }

  void ReleaseBlock(void* data, size_t bytes) {
    if (closed_) return mi_free(data);
    while (count_ == blocks_.size() || bytes_ + bytes > kMaxBytes) mi_free(RemoveBlock(0));
    blocks_[count_++] = {data, bytes};
    bytes_ += bytes;
  }

  void Close() {
    closed_ = true;
    while (count_ > 0) mi_free(RemoveBlock(0));
  }

 private:
  static constexpr size_t kMaxBytes = size_t{32} << 20;

  struct Block {
    void* data;
    size_t bytes;
  };

  void* RemoveBlock(size_t i) {
    const Block block = blocks_[i];
    std::copy(blocks_.data() + i + 1, blocks_.data() + count_, blocks_.data() + i);
    --count_;
    bytes_ -= block.bytes;
    return block.data;
  }

  std::array<Block, 96> blocks_ = {};
  size_t count_ = 0;
  size_t bytes_ = 0;
  bool closed_ = false;
};

// BlockCache has no destructor, because tensors may still be freed while a thread exits.
BlockCache& GetThreadCache() {
  thread_local BlockCache blocks;
  thread_local absl::Cleanup close = [] { blocks.Close(); };
  return blocks;
}

// Large blocks request huge pages, which avoid most page faults and, when rows are gathered, most
// TLB misses.
void* AllocateBlock(size_t bytes) {
  constexpr uintptr_t kHugePage = 2 << 20;
  void* block = mi_malloc_aligned(bytes, c10::gAlignment);
  if (block == nullptr) throw std::bad_alloc();
  if (bytes >= kHugePage) {
    const uintptr_t misalignment = reinterpret_cast<uintptr_t>(block) % kHugePage;
    madvise(static_cast<char*>(block) - misalignment,
            (misalignment + bytes + kHugePage - 1) / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
  return block;
}

// A block starts with its size, padded so that the tensor's data stays aligned.
class TensorAllocator : public c10::Allocator {
 public:
  c10::DataPtr allocate(size_t bytes) override {
    void* block = BlockCache::CanCache(bytes) ? GetThreadCache().AcquireBlock(bytes) : nullptr;
    if (block == nullptr) {
      block = AllocateBlock(bytes + c10::gAlignment);
      *static_cast<size_t*>(block) = bytes;
    }
    void* data = static_cast<char*>(block) + c10::gAlignment;
    return {data, data, FreeBlock, c10::DeviceType::CPU};
  }

  c10::DeleterFnPtr raw_deleter() const override { return FreeBlock; }

  void copy_data(void* to, const void* from, size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }

 private:
  static void FreeBlock(void* data) {
    void* block = static_cast<char*>(data) - c10::gAlignment;
    const size_t bytes = *static_cast<size_t*>(block);
    BlockCache::CanCache(bytes) ? GetThreadCache().ReleaseBlock(block, bytes) : mi_free(block);
  }
};

}  // namespace

void InstallCpuAllocator() {
  static TensorAllocator allocator;
  c10::SetCPUAllocator(&allocator, /*priority=*/1);
}

}  // namespace augbench
