/* A Raspberry Pi has no scratchpad, so 256 KB of its RAM play that part. */
MEMORY {
  RAM : ORIGIN = 0x80000, LENGTH = 15M
  SPM : ORIGIN = 0x1000000, LENGTH = 256K
}
ENTRY(_start)

SECTIONS {
  /* This comes before .bss, whose pattern also matches the arena. */
  .spm (NOLOAD) : { spm_start = .; *(.bss.spm_arena) spm_end = .; } > SPM

  .text : { *(.text.start) *(.text*) } > RAM
  .rodata : { *(.rodata*) } > RAM
  /* The gap gives the writable sections a segment of their own. */
  .data : ALIGN(128K) { *(.data*) } > RAM
  .bss (NOLOAD) : ALIGN(16) { bss_start = .; *(.bss*) . = ALIGN(16); bss_end = .; } > RAM
  .stack (NOLOAD) : ALIGN(16) { . += 64K; stack_top = .; } > RAM
}
