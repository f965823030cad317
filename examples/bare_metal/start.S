// QEMU starts all four cores here, at EL3. The first prepares for C, and the others sleep.
  .section .text.start, "ax"
  .global _start
_start:
  mrs x0, mpidr_el1
  tst x0, #3
  b.eq 2f
1:
  wfi
  b 1b
2:
  ldr x0, =stack_top
  mov sp, x0
  ldr x0, =vectors
  msr vbar_el3, x0
  msr cptr_el3, xzr  // allows floating point and NEON
  ldr x0, =bss_start
  ldr x1, =bss_end
3:
  stp xzr, xzr, [x0], #16
  cmp x0, x1
  b.lo 3b
  bl enable_mmu
  bl main
  b board_exit

  .balign 2048
vectors:
  .rept 16
  .balign 128
  b board_exception
  .endr

  .section .note.GNU-stack, ""
