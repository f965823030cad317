/* model, exported by transform-interp. It needs x86_64. */
#ifndef ti_model_H
#define ti_model_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef TI_TYPES_1
#define TI_TYPES_1

#define TI_MAX_RANK 8

typedef enum ti_status {
  TI_OK = 0,
  TI_WRONG_COUNT = 1,
  TI_WRONG_TYPE = 2,   /* element type or rank */
  TI_WRONG_SIZE = 3,   /* also sizes that disagree, and indices out of bounds */
  TI_WRONG_LAYOUT = 4, /* strides, or a pointer that is null or misaligned */
  TI_OVERLAP = 5,
  TI_OUT_OF_MEMORY = 6,
  TI_UNSUPPORTED_CPU = 7,
  TI_WRONG_VALUE = 8,    /* not the one for which the kernel is specialized */
  TI_EXECUTION_ERROR = 9 /* a failed assertion, a division by zero or a bad index, while it ran */
} ti_status;
#define TI_EXECUTION_ERROR TI_EXECUTION_ERROR

typedef enum ti_type {
  TI_BOOL = 1, /* a byte that is 0 or 1 */
  TI_INT8, TI_INT16, TI_INT32, TI_INT64,
  TI_UINT8, TI_UINT16, TI_UINT32, TI_UINT64,
  TI_FLOAT16, TI_BFLOAT16, TI_FLOAT32, TI_FLOAT64,
  TI_COMPLEX64, TI_COMPLEX128
} ti_type;

/* An argument or a result. A scalar has rank 0. Zero the fields that you do not set. */
typedef struct ti_array {
  void *data;
  int32_t type; /* a ti_type */
  int32_t rank;
  int64_t shape[TI_MAX_RANK];
  const int64_t *strides;       /* in elements; NULL for row-major */
  void (*release)(void *block); /* set, with `block`, in a result that the library allocated */
  void *block;
} ti_array;

/* Frees a result that a library allocated, and does nothing to any other array. */
static inline void ti_release(ti_array *array) {
  if (array->release) {
    array->release(array->block);
    array->release = NULL;
    array->data = array->block = NULL;
  }
}

/* Every exported library has these two, so a program can dlopen any of them.
   `arrays` has the arguments, then the results. A result whose `data` is NULL is allocated;
   release it before you use its ti_array again. */
ti_status ti_packed(ti_array *arrays, size_t count);
/* Sets each result's type, rank and shape, with -1 for sizes that depend on data. Runs nothing. */
ti_status ti_packed_shapes(ti_array *arrays, size_t count);

#endif
#ifndef TI_EXECUTION_ERROR /* an older kernel's header came first */
#define TI_EXECUTION_ERROR ((ti_status)9)
#endif

/* Arrays are row-major. f16 and bf16 are passed as their bits, and complex numbers as pairs.
   arg0: float32[8, 40]
   result0: float32[8, 40]
   After TI_EXECUTION_ERROR or TI_OUT_OF_MEMORY, arrays may be partly written, and nothing is
   left to release. After any other status but TI_OK, nothing has run.
   Several threads may call at once. */
ti_status ti_model(
    const float *arg0,
    float *result0);

/* ti_packed and ti_packed_shapes, for programs that link several kernels. */
ti_status ti_model_packed(ti_array *arrays, size_t count);
ti_status ti_model_shapes(ti_array *arrays, size_t count);

/* Says why this thread's last call was refused, or where it failed. */
const char *ti_model_error(void);

/* Replaces malloc and free; NULL restores them. Addresses must be multiples of 16, and any thread
   may ask for one. Do not call this while the kernel runs. */
void ti_model_set_allocator(void *(*allocate)(size_t bytes, void *context),
    void (*release)(void *block, void *context), void *context);

#ifdef __cplusplus
}
#endif
#endif
