/* The blocks of memory that outlast a call: the store of what is precomputed, an arena for the
   intermediates, and the weights, which are mapped from a file beside the library. */

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

static char library_path[PATH_MAX];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *weights, *kept_store, *spare_arena;

/* A relative path means something else once the program has changed its directory. */
__attribute__((constructor)) static void find_library(void) {
  Dl_info info;
  if (!dladdr(library_path, &info) || !realpath(info.dli_fname, library_path)) library_path[0] = 0;
}

static ti_status map_weights(void) {
  char path[sizeof library_path + sizeof WEIGHTS_FILE];
  const char *slash = strrchr(library_path, '/');
  snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - library_path) : 0, library_path, WEIGHTS_FILE);
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  const int has_size = file >= 0 && lseek(file, 0, SEEK_END) == WEIGHTS_BYTES;
  char *mapped = has_size ? mmap(NULL, WEIGHTS_BYTES, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
  if (file >= 0) close(file);
  const size_t length = sizeof WEIGHTS_DIGEST - 1;
  if (mapped != MAP_FAILED && !memcmp(mapped + WEIGHTS_BYTES - length, WEIGHTS_DIGEST, length)) {
    __atomic_store_n(&weights, mapped, __ATOMIC_RELEASE);
    return TI_OK;
  }
  if (mapped != MAP_FAILED) munmap(mapped, WEIGHTS_BYTES);
  snprintf(message, sizeof message, "%.400s %s", path, file < 0 ? "cannot be opened" : "does not hold this kernel's weights");
  return TI_EXECUTION_ERROR;
}

static char *aligned(char *block) { return block + -(uintptr_t)block % CACHE_LINE; }

static char *new_block(size_t bytes) {
  char *block = try_allocate(bytes + CACHE_LINE, 1);
  if (!block) return NULL;
  if (bytes > 2 * HUGE_PAGE && !custom_allocate)
    madvise(block + -(uintptr_t)block % HUGE_PAGE, (bytes / HUGE_PAGE - 1) * HUGE_PAGE, MADV_HUGEPAGE);
  *aligned(block) = 0; /* a store is not filled yet */
  return block;
}

/* A result that lies in a block is copied, as if it lay in a global. */
static descriptor describe_block(char *block, int64_t bytes) {
  return (descriptor){GLOBAL, (intptr_t)aligned(block), 0, {bytes, 1}};
}

static ti_status call_with(char *store, int64_t *returned, descriptor *passed, int64_t *record) {
  char *arena = __atomic_exchange_n(&spare_arena, NULL, __ATOMIC_ACQ_REL);
  if (ARENA_BYTES && !arena) arena = new_block(ARENA_BYTES);
  const int has_memory = (arena || !ARENA_BYTES) && (store || !STORE_BYTES);
  descriptor blocks[] = {describe_block(store, STORE_BYTES), describe_block(arena, ARENA_BYTES),
                         describe_block(weights, WEIGHTS_BYTES)};
  if (has_memory) CALL_ENTRY(returned, passed, blocks, record);
  else snprintf(message, sizeof message, "the kernel's buffers cannot be allocated");
  /* A custom allocator decides for itself what to keep. */
  transform_interp_free(custom_allocate ? arena : __atomic_exchange_n(&spare_arena, arena, __ATOMIC_ACQ_REL));
  return has_memory ? TI_OK : TI_OUT_OF_MEMORY;
}

static ti_status call_entry(int64_t *returned, descriptor *passed, int64_t *record) {
  ti_status status = TI_OK;
  if (WEIGHTS_BYTES && !__atomic_load_n(&weights, __ATOMIC_ACQUIRE)) {
    pthread_mutex_lock(&lock);
    status = weights ? TI_OK : map_weights();
    pthread_mutex_unlock(&lock);
    if (status) return status;
  }
  char *store = __atomic_load_n(&kept_store, __ATOMIC_ACQUIRE);
  if (store || !STORE_BYTES) return call_with(store, returned, passed, record);
  if (KEEPS_STORE) pthread_mutex_lock(&lock); /* one call fills it, and the others wait */
  store = kept_store ? kept_store : new_block(STORE_BYTES);
  status = call_with(store, returned, passed, record);
  if (KEEPS_STORE && store && *aligned(store)) __atomic_store_n(&kept_store, store, __ATOMIC_RELEASE);
  else transform_interp_free(store);
  if (KEEPS_STORE) pthread_mutex_unlock(&lock);
  return status;
}
