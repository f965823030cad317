/* A C program that uses two exported kernels, and prints each expectation that fails. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "matmul.h"
#include "unique.h"

#define EXPECT(condition) ((condition) || (failures++, printf("line %d: %s\n", __LINE__, #condition)))
enum { M = 13, K = 600, N = 530 };
static float a[M * K], b[K * N], c[M * N];
static int failures;

static int is_product(const float *result) {
  for (int i = 0; i < M; i++)
    for (int j = 0; j < N; j++) {
      float sum = 0;
      for (int k = 0; k < K; k++) sum += a[i * K + k] * b[k * N + j];
      if (sum != result[i * N + j]) return 0;
    }
  return 1;
}

static void *counted_allocate(size_t bytes, void *live) { return ++*(int *)live, malloc(bytes); }
static void counted_free(void *block, void *live) { --*(int *)live, free(block); }

int main(int count, char **words) {
  for (int n = 0; n < M * K; n++) a[n] = n % 7 - 3;
  for (int n = 0; n < K * N; n++) b[n] = n % 5 - 2;
  EXPECT(ti_matmul(a, M, K, b, K - 1, N, c, M, N) == TI_WRONG_SIZE);
  EXPECT(strstr(ti_matmul_error(), "600 and 599 must be equal"));
  EXPECT(ti_matmul(a, M, K, b, K, N, c, M, N - 1) == TI_WRONG_SIZE);
  EXPECT(ti_matmul(a, -1, K, b, K, N, c, -1, N) == TI_WRONG_SIZE);
  EXPECT(ti_matmul(a, INT64_MAX, K, b, K, N, c, INT64_MAX, N) == TI_WRONG_SIZE);
  EXPECT(ti_matmul(a, M, K, b, K, N, b + K * N - 1, M, N) == TI_OVERLAP);
  EXPECT(ti_matmul(a, M, K, NULL, K, N, c, M, N) == TI_WRONG_LAYOUT);
  EXPECT(ti_matmul(a, M, K, b, K, N, NULL, M, N) == TI_WRONG_LAYOUT);
  EXPECT(ti_matmul(NULL, 0, K, b, K, N, NULL, 0, N) == TI_OK);
  EXPECT(c[0] == 0 && ti_matmul(a, M, K, b, K, N, c, M, N) == TI_OK && is_product(c));

  ti_array arrays[3] = {{.data = a, .type = TI_FLOAT32, .rank = 2, .shape = {M, K}},
                        {.data = b, .type = TI_FLOAT32, .rank = 2, .shape = {K, N}}};
  EXPECT(ti_matmul_shapes(arrays, 3) == TI_OK && arrays[2].shape[1] == N && !arrays[2].data);
  EXPECT(ti_matmul_packed(arrays, 2) == TI_WRONG_COUNT);
  EXPECT(ti_matmul_packed(arrays, 3) == TI_OK && is_product(arrays[2].data));
  ti_release(&arrays[2]);
  arrays[0].strides = (int64_t[]){1, M};
  EXPECT(ti_matmul_packed(arrays, 3) == TI_WRONG_LAYOUT);
  arrays[0].type = TI_INT32;
  EXPECT(ti_matmul_packed(arrays, 3) == TI_WRONG_TYPE);

  int live = 0;
  int64_t values[] = {5, -1, 5, 3};
  ti_array distinct;
  ti_unique_set_allocator(counted_allocate, counted_free, &live);
  EXPECT(ti_unique(values, 4, &distinct) == TI_OK && distinct.shape[0] == 3 && live == 1);
  EXPECT(!memcmp(distinct.data, (int64_t[]){-1, 3, 5}, 3 * sizeof(int64_t)));
  ti_unique_set_allocator(NULL, NULL, NULL);
  ti_release(&distinct);
  ti_release(&distinct);
  EXPECT(live == 0);

  ti_status (*packed)(ti_array *, size_t);
  *(void **)&packed = dlsym(dlopen(words[count - 1], RTLD_NOW), "ti_packed");
  ti_array pair[2] = {{.data = values, .type = TI_INT64, .rank = 1, .shape = {3}}};
  EXPECT(packed(pair, 2) == TI_OK && pair[1].shape[0] == 2);
  ti_release(&pair[1]);
  return failures;
}
