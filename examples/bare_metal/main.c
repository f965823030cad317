/* Runs the network, and compares its result with NumPy's. */
#include "board.h"
#include "dma.h"
#include "net.h"

#define INCLUDE(name) /* a file that reference.py wrote */ \
  extern const float name[]; \
  __asm__(".pushsection .rodata; .balign 16; " #name ": .incbin \"" #name ".bin\"; .popsection")
INCLUDE(image);
INCLUDE(w1);
INCLUDE(w2);
INCLUDE(expected);

static float result[48 * 128 * 16];

/* Fills memory with NaNs, so that no value is left from an earlier run. */
static void poison(void *memory, size_t bytes) {
  for (size_t n = 0; n < bytes; n++) ((unsigned char *)memory)[n] = 0xFF;
}

static void run(const char *title) {
  poison(result, sizeof result);
  poison(ti_net_spm_arena, TI_NET_SPM_ARENA_BYTES);
  poison(ti_net_workspace, TI_NET_WORKSPACE_BYTES);
  dma_counts = (struct dma_counts){0};
  if (ti_net(image, w1, w2, result) != TI_OK) fail(ti_net_error());

  const size_t count = sizeof result / sizeof *result;
  size_t equal = 0;
  for (size_t n = 0; n < count; n++) equal += result[n] == expected[n];
  print(title), print_number(dma_counts.transfers), print(" DMA transfers, ");
  print_number(dma_counts.bytes_in), print(" bytes in, ");
  print_number(dma_counts.bytes_out), print(" bytes out; ");
  print_number(equal), print(" of "), print_number(count), print(" values equal NumPy's\n");
  if (equal != count) fail("mismatch");
}

int main(void) {
  print("arena: "), print_number(TI_NET_SPM_ARENA_BYTES), print(" of 262144 bytes\n");
  run("early: ");
  dma_is_late = true;
  run("late:  ");
  print("PASSED\n");
  return 0;
}
