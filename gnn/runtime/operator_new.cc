// libtorch allocates many small objects per operation, which on small batches cost a tenth of a
// step in glibc's allocator. mimalloc's own replacements would abort where these throw.

#include <mimalloc.h>

#include <cstddef>
#include <new>

void* operator new(size_t bytes) {
  void* block = mi_malloc(bytes);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept { mi_free(block); }

void operator delete(void* block, size_t /*bytes*/) noexcept { mi_free(block); }
