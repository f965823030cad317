/* What library.c takes from an operating system: the C library, a CPU feature check, and memory. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local char message[512];

#ifdef __x86_64__
#include <cpuid.h>

static const char *find_missing_feature(void) {
  unsigned saved = 0, high, r[4];
  if (__get_cpuid(1, r, r + 1, r + 2, r + 3) && r[2] >> 27 & 1)
    __asm__("xgetbv" : "=a"(saved), "=d"(high) : "c"(0));
  for (const feature *f = features; f->name; f++) {
    /* The operating system must also save the feature's registers on a context switch. */
    unsigned state = !strncmp(f->name, "avx512", 6) ? 0xe6 : !strncmp(f->name, "avx", 3) ? 6 : 0;
    if (!__get_cpuid_count(f->leaf, f->subleaf, r, r + 1, r + 2, r + 3) ||
        !(r[f->reg] >> f->bit & 1) || (saved & state) != state)
      return f->name;
  }
  return NULL;
}
#else
static const char *find_missing_feature(void) { return NULL; }
#endif

static const char *missing_feature_name;
__attribute__((constructor)) static void check_cpu(void) { missing_feature_name = find_missing_feature(); }

/* Each block records how to free it, since the allocator may be replaced while it is live. */
typedef struct { void (*free)(void *block, void *context); void *context; } block_header;
static void *(*custom_allocate)(size_t bytes, void *context);
static block_header custom;

void PUBLIC(_set_allocator)(void *(*allocate)(size_t, void *), void (*release)(void *, void *), void *context) {
  custom_allocate = release ? allocate : NULL;
  custom = (block_header){release, context};
}

static void *try_allocate(size_t bytes, int may_fall_back) {
  if (bytes > PTRDIFF_MAX) return NULL;
  block_header *block = custom_allocate ? custom_allocate(bytes + sizeof(block_header), custom.context) : NULL;
  if (block) *block = custom;
  else if ((may_fall_back || !custom_allocate) && (block = malloc(bytes + sizeof(block_header)))) block->free = NULL;
  return block ? block + 1 : NULL;
}

void *transform_interp_malloc(size_t bytes) { return try_allocate(bytes, 1); }

void *transform_interp_calloc(size_t count, size_t bytes) {
  void *block = transform_interp_malloc(count * bytes);
  return block ? memset(block, 0, count * bytes) : NULL;
}

void transform_interp_free(void *block) {
  if (!block) return;
  block_header *start = (block_header *)block - 1;
  if (start->free) start->free(start, start->context);
  else free(start);
}
