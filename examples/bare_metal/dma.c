/* The schedule's start and wait functions, for the DMA controller of the BCM2835.
   See "BCM2835 ARM Peripherals", chapter 4. */
#include "dma.h"
#include "board.h"

typedef struct {
  _Alignas(32) uint32_t info;
  uint32_t source, target, length, gaps, next;
} control_block;
typedef volatile struct { uint32_t status, block; } channel;

enum { ACTIVE = 1 << 0, END = 1 << 1, ERROR = 1 << 8 };                                /* status */
enum { TWO_D = 1 << 1, WAIT_FOR_WRITES = 1 << 3, TARGET_STEPS = 1 << 4, SOURCE_STEPS = 1 << 8 }; /* info */
enum { CHANNELS = 7 /* those with the 2-D mode */, TAGS = 32, BLOCKS_PER_TAG = 16 };

bool dma_is_late;
struct dma_counts dma_counts;
static control_block blocks[TAGS][BLOCKS_PER_TAG];
static int started[TAGS]; /* since the tag's last wait */

extern char spm_start[], spm_end[];

static uint32_t bus_address(const void *address) { return (uintptr_t)address | 0xC0000000; }

static channel *idle_channel(intptr_t tag) {
  channel *c = (channel *)(0x3F007000 + 0x100 * (tag % CHANNELS));
  while (c->status & ACTIVE)
    if (c->status & ERROR) fail("the DMA controller reports an error");
  __asm__ volatile("dsb sy" : : : "memory");
  return c;
}

static void run(intptr_t tag, const control_block *first) {
  channel *c = idle_channel(tag);
  c->block = bus_address(first);
  c->status = ACTIVE | END;
}

void dma_start(intptr_t tag, char *target, const char *source, intptr_t bytes, intptr_t rows,
               intptr_t target_stride, intptr_t source_stride, intptr_t target_space,
               intptr_t source_space) {
  const char *on_chip = target_space ? target : source;
  if (on_chip < spm_start || on_chip >= spm_end) fail("a transfer misses the scratchpad");
  if (tag >= TAGS || started[tag] == BLOCKS_PER_TAG) fail("too many transfers are in flight");
  control_block *block = &blocks[tag][started[tag]++];
  const uint32_t info = WAIT_FOR_WRITES | TARGET_STEPS | SOURCE_STEPS;
  *block = (control_block){info, bus_address(source), bus_address(target), bytes};
  if (rows > 1) { /* the controller takes the rows less one, and the gap after each row */
    const intptr_t target_gap = target_stride - bytes, source_gap = source_stride - bytes;
    if (bytes > 0xFFFF || rows > 0x4000 || target_gap != (int16_t)target_gap || source_gap != (int16_t)source_gap)
      fail("a transfer is too large for the 2-D mode");
    block->info |= TWO_D;
    block->length |= (rows - 1) << 16;
    block->gaps = (uint32_t)target_gap << 16 | (uint16_t)source_gap;
  }
  if (!dma_is_late) run(tag, block);
  else if (started[tag] > 1) block[-1].next = bus_address(block);
  dma_counts.transfers++;
  *(target_space ? &dma_counts.bytes_in : &dma_counts.bytes_out) += bytes * rows;
}

void dma_wait(intptr_t tag) {
  if (tag >= TAGS || !started[tag]) return;
  if (dma_is_late) run(tag, blocks[tag]);
  idle_channel(tag);
  started[tag] = 0;
}
