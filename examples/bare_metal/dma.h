#include <stdbool.h>
#include <stdint.h>

/* QEMU finishes a transfer as soon as it starts, which would hide a missing wait. While `dma_is_late`
   is set, the driver holds each transfer back until its wait. */
extern bool dma_is_late;
extern struct dma_counts { uint64_t transfers, bytes_in, bytes_out; } dma_counts;
