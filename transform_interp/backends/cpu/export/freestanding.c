/* What library.c and the kernel use in place of a C library. None of it is visible to the program. */

#include <stdarg.h>

static char message[512];
static const char *const missing_feature_name = NULL; /* such a program knows its CPU */

static void *try_allocate(size_t bytes, int may_fall_back) { return NULL; }
static void transform_interp_free(void *block) {}

/* Every access is aligned, as it must be while the MMU is off. */
typedef uint64_t __attribute__((may_alias)) word;

void *memmove(void *target, const void *source, size_t bytes) {
  char *to = target;
  const char *from = source;
  size_t n = 0;
  if ((uintptr_t)to - (uintptr_t)from < bytes) {
    while (bytes--) to[bytes] = from[bytes];
    return target;
  }
  if (((uintptr_t)to - (uintptr_t)from) % sizeof(word) == 0) {
    for (; n < bytes && (uintptr_t)(to + n) % sizeof(word); n++) to[n] = from[n];
    for (; bytes - n >= sizeof(word); n += sizeof(word)) *(word *)(to + n) = *(const word *)(from + n);
  }
  for (; n < bytes; n++) to[n] = from[n];
  return target;
}

void *memcpy(void *target, const void *source, size_t bytes) { return memmove(target, source, bytes); }

void *memset(void *target, int value, size_t bytes) {
  char *to = target;
  const word repeated = (unsigned char)value * (word)0x0101010101010101;
  size_t n = 0;
  for (; n < bytes && (uintptr_t)(to + n) % sizeof(word); n++) to[n] = value;
  for (; bytes - n >= sizeof(word); n += sizeof(word)) *(word *)(to + n) = repeated;
  for (; n < bytes; n++) to[n] = value;
  return target;
}

int memcmp(const void *left, const void *right, size_t bytes) {
  const unsigned char *a = left, *b = right;
  for (size_t n = 0; n < bytes; n++)
    if (a[n] != b[n]) return a[n] - b[n];
  return 0;
}

static const char *decimal(long long number, char *end) {
  unsigned long long rest = number < 0 ? -(unsigned long long)number : (unsigned long long)number;
  *--end = 0;
  do *--end = '0' + rest % 10;
  while (rest /= 10);
  if (number < 0) *--end = '-';
  return end;
}

/* Knows the formats of library.c and its tables: %%, %s, %d, %1$lld and %2$lld. */
static void snprintf(char *to, size_t room, const char *format, ...) {
  va_list next, numbered;
  va_start(next, format);
  for (const char *const last = to + room - 1; *format; format++) {
    char digits[24], plain[2] = {*format, 0};
    const char *text = plain, kind = *format == '%' ? *++format : '%';
    if (kind == 's') text = va_arg(next, const char *);
    else if (kind == 'd') text = decimal(va_arg(next, int), digits + sizeof digits);
    else if (kind != '%') {
      va_copy(numbered, next);
      if (kind == '2') va_arg(numbered, long long);
      text = decimal(va_arg(numbered, long long), digits + sizeof digits);
      va_end(numbered);
      format += sizeof "$lld" - 1;
    }
    while (*text && to < last) *to++ = *text++;
  }
  *to = 0;
  va_end(next);
}
