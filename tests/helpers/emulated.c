/* Calls an exported kernel on arrays from standard input, and writes its results in the same form:
   a ti_array's type, rank and shape, and then its bytes.
   Each array ends at a page that faults. The arguments are the counts of arguments and results. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "kernel.h"

static const int item_bytes[] = {0, 1, 1, 2, 4, 8, 1, 2, 4, 8, 2, 2, 4, 8, 8, 16};

static int64_t bytes_of(const ti_array *array) {
  int64_t bytes = item_bytes[array->type];
  for (int axis = 0; axis < array->rank; axis++) bytes = array->shape[axis] < 0 || bytes < 0 ? -1 : bytes * array->shape[axis];
  return bytes;
}

static void *guarded(size_t bytes) {
  const size_t page = 1 << 16, whole = (bytes + page - 1) / page * page;
  char *start = mmap(NULL, whole + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(start, whole, PROT_READ | PROT_WRITE);
  return start + whole - bytes;
}

int main(int argc, char **argv) {
  const int arguments = atoi(argv[1]), count = arguments + atoi(argv[2]);
  ti_array arrays[64] = {0};
  for (ti_array *a = arrays; a < arrays + arguments; a++) {
    if (!fread(&a->type, 8 + sizeof a->shape, 1, stdin)) return 100;
    a->data = guarded(bytes_of(a));
    if (bytes_of(a) && !fread(a->data, bytes_of(a), 1, stdin)) return 100;
  }
  ti_status status = ti_packed_shapes(arrays, count);
  for (ti_array *a = arrays + arguments; a < arrays + count && !status; a++)
    if (bytes_of(a) >= 0) a->data = guarded(bytes_of(a));
  for (int call = 0; call < 2 && (call == 0 ? !status : status == TI_EXECUTION_ERROR); call++)
    status = ti_packed(arrays, count); /* a fault must leave it ready for another call */
  if (status) return fputs(ti_kernel_error(), stderr), status;
  for (ti_array *a = arrays + arguments; a < arrays + count; a++) {
    fwrite(&a->type, 8 + sizeof a->shape, 1, stdout);
    fwrite(a->data, bytes_of(a), 1, stdout);
  }
}
