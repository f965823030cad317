# `make run` needs transform-interp, a C compiler for AArch64, and qemu-system-aarch64.
CROSS_CC ?= aarch64-linux-gnu-gcc
QEMU ?= qemu-system-aarch64
PARAMS ?=  # for example: make run PARAMS="--set depth=1"

# The Python that runs transform-interp has NumPy, and the command's first lines name it.
PYTHON ?= $(shell head -n 5 "$$(command -v transform-interp)" | grep -ao "/[^\"'!]*/python[0-9.]*" | \
  { cat; echo python3; } | while read -r p; do "$$p" -c 'import numpy' 2>/dev/null && echo "$$p" && break; done)

SOURCES := start.S board.c dma.c main.c
FLAGS := -O2 -Wall -ffreestanding -fno-pie -fno-stack-protector -mstrict-align -Ibuild -Wa,-Ibuild

.PHONY: run clean always
.DELETE_ON_ERROR:

run: build/net.elf
	timeout 120 $(QEMU) -M raspi3b -kernel $< -semihosting -display none -monitor none -serial none -nic none 2>&1

build/net.elf: $(SOURCES) board.h dma.h link.ld build/net.o build/expected.bin
	$(CROSS_CC) $(FLAGS) -nostdlib -static -Wl,--build-id=none -T link.ld $(SOURCES) build/net.o -o $@

# It is always made again, since PARAMS may have changed.
build/net.o: always
	CC="$(CROSS_CC)" transform-interp export net.mlir net.sched $(PARAMS) --triple aarch64-none-elf --cpu cortex-a53 -o build

build/expected.bin: reference.py
	mkdir -p build
	"$(or $(PYTHON),$(error found no Python with NumPy; name one with PYTHON=))" reference.py build

clean:
	rm -rf build
