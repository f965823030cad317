/* The MMU, and a console and an exit status through semihosting. */
#include "board.h"

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, APPLICATION_EXIT = 0x20026 };

static void semihost(uint64_t operation, const void *argument) {
  register uint64_t x0 __asm__("x0") = operation;
  register const void *x1 __asm__("x1") = argument;
  __asm__ volatile("hlt #0xf000" : "+r"(x0) : "r"(x1) : "memory");
}

void print(const char *text) { semihost(SYS_WRITE0, text); }

void print_number(uint64_t number) {
  if (number >= 10) print_number(number / 10);
  print((char[]){'0' + number % 10, 0});
}

_Noreturn void board_exit(int status) {
  for (;;) semihost(SYS_EXIT, (uint64_t[]){APPLICATION_EXIT, status});
}

_Noreturn void fail(const char *why) {
  print("FAILED: "), print(why), print("\n");
  board_exit(1);
}

_Noreturn void board_exception(void) { fail("the CPU took an exception"); }

/* Maps the first GB to itself in blocks of 2 MB. With the MMU off, the kernel's unaligned vector
   accesses would fault. The caches stay off, so the CPU and the DMA controller see the same bytes. */
void enable_mmu(void) {
  enum { BLOCK = 1, ACCESSED = 1 << 10, DEVICE = 1 << 2, PERIPHERALS = 0x3F000000 };
  static _Alignas(4096) uint64_t table[512];
  for (uint64_t n = 0; n < 512; n++)
    table[n] = n << 21 | BLOCK | ACCESSED | (n << 21 >= PERIPHERALS ? DEVICE : 0);
  const uint64_t uncached_and_device = 0x0044, thirty_bits = 0x80800000 | (64 - 30);
  uint64_t control;
  __asm__ volatile("msr mair_el3, %0; msr tcr_el3, %1; msr ttbr0_el3, %2; dsb sy; isb"
                   : : "r"(uncached_and_device), "r"(thirty_bits), "r"(table) : "memory");
  __asm__ volatile("mrs %0, sctlr_el3" : "=r"(control));
  __asm__ volatile("msr sctlr_el3, %0; isb" : : "r"((control | 1) & ~2ul) : "memory");
}
