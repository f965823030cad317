/* The entry points of an exported kernel. tables.py writes the tables that describe the kernel. */

#define _GNU_SOURCE /* for dladdr */
#include "public.h"

#define ANY INT64_MIN /* a dynamic size or stride */
#define GLOBAL 0xDEADBEEF /* the `allocated` pointer that MLIR gives a global */

typedef struct { /* what the kernel requires of one array: an argument or a result */
  ti_type type, other_type;
  int bytes, alignment, rank, is_memref, written, passed_in, has_strides;
  int64_t offset, shape[TI_MAX_RANK], strides[TI_MAX_RANK];
  const char *value; /* the bytes for which the kernel is specialized, or NULL */
  int has_known_size, size_terms[TI_MAX_RANK]; /* for a result: the terms that give its shape */
} spec;
enum {
  OP_constant, OP_size, OP_scalar, OP_counter, OP_addi, OP_subi, OP_muli, OP_andi, OP_ori, OP_xori,
  OP_minsi, OP_maxsi, OP_divsi, OP_remsi, OP_floordivsi, OP_ceildivsi, OP_mod, OP_cast, OP_select,
  OP_eq, OP_ne, OP_slt, OP_sle, OP_sgt, OP_sge,
  OP_minui /* the first unsigned operator */, OP_maxui, OP_divui, OP_remui, OP_ceildivui,
  OP_ult, OP_ule, OP_ugt, OP_uge
};
typedef struct { int kind, bits, count; int64_t operands[3]; } term;
typedef struct { int term, lower, upper, step; } scope; /* a loop; a condition if `lower` is -1 */
typedef struct { int first_scope, depth, exact, left, right; const char *format; } rule;
typedef struct { int one, other, only_same_address; } allowed_overlap;
typedef struct { const char *name; unsigned leaf, subleaf, reg, bit; } feature;
typedef struct { ti_status status; const char *format; } fault;
typedef struct { int64_t allocated, aligned, offset, sizes[2 * TI_MAX_RANK]; } descriptor;

#include "tables.h"

#ifdef FREESTANDING
#include "freestanding.c"
#else
#include "hosted.c"
#endif
#include "bf16.c"
#include "sizes.c"

#if STORE_BYTES || ARENA_BYTES || WEIGHTS_BYTES
#include "blocks.c"
#else
static ti_status call_entry(int64_t *returned, descriptor *passed, int64_t *record) {
  CALL_ENTRY(returned, passed, NULL, record);
  return TI_OK;
}
#endif

const char *PUBLIC(_error)(void) { return message; }

static ti_status refuse(ti_status status, int n, const char *problem) {
  const int is_result = n >= ARGUMENTS;
  snprintf(message, sizeof message, "%s %d %s", is_result ? "result" : "argument",
           is_result ? n - ARGUMENTS : n, problem);
  return status;
}

/* Returns -1 if a size is negative or the product overflows. */
static int64_t total_bytes(const int64_t *shape, const spec *p) {
  int64_t bytes = p->bytes;
  for (int axis = 0; axis < p->rank; axis++)
    if (shape[axis] < 0 || __builtin_mul_overflow(bytes, shape[axis], &bytes)) return -1;
  return bytes;
}

static ti_status check_shape(const ti_array *array, int n) {
  const spec *p = &specs[n];
  if (array->type != (int32_t)p->type && array->type != (int32_t)p->other_type)
    return refuse(TI_WRONG_TYPE, n, "has the wrong element type");
  if (array->rank != p->rank) return refuse(TI_WRONG_TYPE, n, "has the wrong rank");
  for (int axis = 0; axis < p->rank; axis++)
    if (p->shape[axis] != ANY && p->shape[axis] != array->shape[axis])
      return refuse(TI_WRONG_SIZE, n, "has a size that does not fit its type");
  if (total_bytes(array->shape, p) < 0) return refuse(TI_WRONG_SIZE, n, "has a negative or huge size");
  if (!p->rank && !array->data) return refuse(TI_WRONG_LAYOUT, n, "is a null pointer");
  if (p->value && array->data && memcmp(array->data, p->value, total_bytes(array->shape, p)))
    return refuse(TI_WRONG_VALUE, n, "is not the value for which the kernel is specialized");
  return TI_OK;
}

/* Checks the arguments' sizes, and sets those of the results in `shapes`. */
static ti_status compute_shapes(const ti_array *arrays, size_t count, int64_t shapes[][TI_MAX_RANK]) {
  message[0] = 0;
  if (count != ARRAYS || (count && !arrays)) {
    snprintf(message, sizeof message, "%s takes %d arrays, results included", KERNEL_NAME, ARRAYS);
    return TI_WRONG_COUNT;
  }
  ti_status status;
  for (int n = 0; n < ARGUMENTS; n++)
    if ((status = check_shape(&arrays[n], n))) return status;
  number values[TERMS + 1] = {{0, 0}};
  evaluate(0, arrays, values);
  for (const rule *r = rules; r->format; r++)
    if (!holds(r, 0, arrays, values)) return TI_WRONG_SIZE;
  for (int n = ARGUMENTS; n < ARRAYS; n++) {
    const spec *p = &specs[n];
    for (int axis = 0; axis < p->rank; axis++) {
      const number size = values[p->size_terms[axis]];
      shapes[n][axis] = p->has_known_size && size.known ? size.value : p->shape[axis] != ANY ? p->shape[axis] : -1;
    }
    if (p->has_known_size && total_bytes(shapes[n], p) < 0)
      return refuse(TI_WRONG_SIZE, n, "has no valid shape with these arguments");
  }
  return TI_OK;
}

static void set_shape(ti_array *array, const spec *p, const int64_t *shape) {
  array->type = p->type;
  array->rank = p->rank;
  memcpy(array->shape, shape, p->rank * sizeof *shape);
}

/* Fills in a descriptor, and the range of bytes that the array spans. */
static ti_status describe(const ti_array *array, int n, descriptor *d, intptr_t span[2]) {
  const spec *p = &specs[n];
  const int is_empty = !total_bytes(array->shape, p);
  if (!is_empty && (!array->data || (uintptr_t)array->data % p->alignment))
    return refuse(TI_WRONG_LAYOUT, n, "is a null or misaligned pointer");
  span[0] = (intptr_t)array->data;
  span[1] = span[0] + p->bytes;
  int64_t packed = 1;
  for (int axis = p->rank - 1; axis >= 0; axis--) {
    const int64_t size = array->shape[axis], given = array->strides ? array->strides[axis] : packed;
    const int64_t stride = !p->has_strides ? packed : p->strides[axis] == ANY ? given : p->strides[axis];
    if (size > 1 && !is_empty && (given != stride || (!stride && p->written)))
      return refuse(TI_WRONG_LAYOUT, n, "has strides that do not fit its type");
    d->sizes[axis] = size;
    d->sizes[p->rank + axis] = stride;
    span[stride > 0] += (size - 1) * stride * p->bytes;
    packed *= size;
  }
  if (is_empty) span[0] = span[1] = 0;
  d->offset = p->offset;
  d->allocated = d->aligned = (intptr_t)array->data - p->offset * p->bytes;
  return TI_OK;
}

static ti_status check_overlap(intptr_t spans[][2]) {
  for (int one = 0; one < ARRAYS; one++)
    for (int other = 0; other < one; other++) {
      if (!specs[one].written && !specs[other].written) continue;
      if (spans[one][0] >= spans[other][1] || spans[other][0] >= spans[one][1]) continue;
      const allowed_overlap *s = allowed_overlaps;
      while (s->one >= 0 && (s->one != one || s->other != other)) s++;
      if (s->one < 0 || (s->only_same_address && spans[one][0] != spans[other][0]))
        return refuse(TI_OVERLAP, one, "overlaps an earlier array, and the kernel writes one of them");
    }
  return TI_OK;
}

static int allocate_result(ti_array *array, const spec *p, const int64_t *shape, int has_run) {
  const size_t bytes = total_bytes(shape, p);
  array->data = array->block = try_allocate(bytes, has_run);
  array->release = array->data ? transform_interp_free : NULL;
  array->strides = NULL;
  set_shape(array, p, shape);
  return array->data != NULL;
}

static char *gather(char *to, const char *from, const int64_t *sizes, const spec *p, int axis) {
  if (axis == p->rank) return (char *)memcpy(to, from, p->bytes) + p->bytes;
  for (int64_t n = 0; n < sizes[axis]; n++)
    to = gather(to, from + n * sizes[p->rank + axis] * p->bytes, sizes, p, axis + 1);
  return to;
}

/* A result takes over the block that the kernel allocated for it. Any other result is copied. */
static ti_status take_results(ti_array *arrays, const descriptor *passed, const int64_t *words) {
  ti_status status = TI_OK;
  int64_t blocks[ARRAYS + 1] = {0}, to_free[ARRAYS + 1] = {0};
  for (int n = 0; n < ARRAYS; n++) blocks[n] = n < ARGUMENTS || specs[n].passed_in ? passed[n].allocated : 0;
  for (int n = ARGUMENTS; n < ARRAYS; n++) {
    const spec *p = &specs[n];
    if (p->passed_in) continue;
    const int64_t *sizes = words + 3;
    char *data = (char *)(intptr_t)(words[1] + words[2] * p->bytes);
    int is_new = words[0] != GLOBAL, is_packed = 1;
    for (int other = 0; other < ARRAYS; other++) is_new &= blocks[other] != words[0];
    for (int64_t axis = p->rank - 1, stride = 1; axis >= 0; stride *= sizes[axis--])
      is_packed &= sizes[axis] <= 1 || sizes[p->rank + axis] == stride;
    blocks[n] = words[0];
    if (is_new && is_packed && !p->has_known_size) {
      arrays[n] = (ti_array){.data = data, .release = transform_interp_free, .block = (void *)(intptr_t)words[0]};
      set_shape(&arrays[n], p, sizes);
    } else {
      if (!p->has_known_size && !allocate_result(&arrays[n], p, sizes, 1))
        status = refuse(TI_OUT_OF_MEMORY, n, "cannot be allocated");
      else if (total_bytes(sizes, p) && is_packed) memmove(arrays[n].data, data, total_bytes(sizes, p));
      else if (total_bytes(sizes, p)) gather(arrays[n].data, data, sizes, p, 0);
      to_free[n] = is_new ? words[0] : 0;
    }
    words += 3 + 2 * p->rank;
  }
  for (int n = ARGUMENTS; n < ARRAYS; n++) transform_interp_free((void *)(intptr_t)to_free[n]);
  return status;
}

/* `record` has the number of the fault, from 1, and two values for its message. */
static ti_status report_fault(const int64_t *record) {
  const fault *f = &faults[record[0] - 1];
  snprintf(message, sizeof message, f->format, (long long)record[1], (long long)record[2]);
  return f->status;
}

static ti_status check_arrays(const ti_array *arrays, int64_t shapes[][TI_MAX_RANK], descriptor *passed, int may_allocate) {
  intptr_t spans[ARRAYS + 1][2] = {{0, 0}};
  ti_status status;
  for (int n = 0; n < ARRAYS; n++) {
    const ti_array *array = &arrays[n];
    if (n >= ARGUMENTS) {
      if (!specs[n].has_known_size && array->data)
        return refuse(TI_WRONG_SIZE, n, "has a size that depends on data, so its `data` must be NULL");
      if (!array->data && (may_allocate || !specs[n].has_known_size)) continue;
      if ((status = check_shape(array, n))) return status;
      if (memcmp(array->shape, shapes[n], specs[n].rank * sizeof(int64_t)))
        return refuse(TI_WRONG_SIZE, n, "does not have the shape that the arguments give it");
    }
    if ((status = describe(array, n, &passed[n], spans[n]))) return status;
  }
  return check_overlap(spans);
}

static ti_status run(ti_array *arrays, size_t count, int may_allocate) {
  if (missing_feature_name) {
    snprintf(message, sizeof message, "this CPU lacks %s", missing_feature_name);
    return TI_UNSUPPORTED_CPU;
  }
  int64_t shapes[ARRAYS + 1][TI_MAX_RANK], returned[(ARRAYS + 1) * (3 + 2 * TI_MAX_RANK)];
  descriptor passed[ARRAYS + 1];
  ti_status status = compute_shapes(arrays, count, shapes);
  if (status || (status = check_arrays(arrays, shapes, passed, may_allocate))) return status;
  char allocated[ARRAYS + 1] = {0};
  for (int n = ARGUMENTS; n < ARRAYS && may_allocate && !status; n++) {
    if (arrays[n].data || !specs[n].has_known_size) continue;
    intptr_t span[2];
    if ((allocated[n] = allocate_result(&arrays[n], &specs[n], shapes[n], 0)))
      describe(&arrays[n], n, &passed[n], span);
    else status = refuse(TI_OUT_OF_MEMORY, n, "cannot be allocated");
  }
  int64_t record[3] = {0};
  if (!status && !(status = call_entry(returned, passed, record))) {
    status = record[0] ? report_fault(record) : take_results(arrays, passed, returned);
    for (int n = ARGUMENTS; n < ARRAYS && !record[0]; n++) allocated[n] |= !specs[n].has_known_size;
  }
  for (int n = ARGUMENTS; n < ARRAYS && status; n++)
    if (allocated[n]) ti_release(&arrays[n]);
  return status;
}

static ti_status report_shapes(ti_array *arrays, size_t count) {
  int64_t shapes[ARRAYS + 1][TI_MAX_RANK];
  const ti_status status = compute_shapes(arrays, count, shapes);
  for (int n = ARGUMENTS; n < ARRAYS && !status; n++) set_shape(&arrays[n], &specs[n], shapes[n]);
  return status;
}

ti_status ti_packed(ti_array *arrays, size_t count) { return run(arrays, count, 1); }
ti_status ti_packed_shapes(ti_array *arrays, size_t count) { return report_shapes(arrays, count); }
ti_status PUBLIC(_packed)(ti_array *arrays, size_t count) { return run(arrays, count, 1); }
ti_status PUBLIC(_shapes)(ti_array *arrays, size_t count) { return report_shapes(arrays, count); }

#ifndef FREESTANDING
/* For ti.load, which makes its own checks. */
void *const PUBLIC(_internals)[] = {(void *)ENTRY, (void *)transform_interp_free};
#endif

#include "typed.c"
