#include "jit/runtime/mapping.h"
#include "jit/target/gate.h"
#include "jit/target/target.h"

#include <llvm/Support/MathExtras.h>

#include <atomic>
#include <sys/mman.h>

[[gnu::used]] funarg::jit::runtime::Mutator funarg::jit::runtime::mutator;

namespace funarg::jit::target {

const char* findShortfall() { return nullptr; }

/// There is no flag to ask for low memory, but the kernel takes a hint where the place is free. So this goes round the
/// second gigabyte, from where it last stopped.
void* mapLow(uint64_t bytes, int flags) {
  constexpr uint64_t start = runtime::lowMemoryEnd / 2, span = runtime::lowMemoryEnd - start;
  static std::atomic<uint64_t> travelled = 0;
  const uint64_t step = llvm::alignTo(bytes, pageBytes);
  for (uint64_t tried = 0;; tried += step) {
    const runtime::Address wanted = start + travelled.fetch_add(step) % span;
    void* memory = mmap(&runtime::at(wanted), bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    const bool isLow = reinterpret_cast<runtime::Address>(memory) + bytes <= runtime::lowMemoryEnd;
    if (memory == MAP_FAILED || isLow || tried >= span) return memory;
    munmap(memory, bytes);
  }
}

uint64_t stackPointerIn(const ucontext_t& context) { return context.uc_mcontext.sp; }

void resumeAt(ucontext_t& context, void (*function)()) {
  context.uc_mcontext.pc = reinterpret_cast<uint64_t>(function);
}

// Compiled code follows AAPCS64: a callee keeps x19 to x29 and d8 to d15, and x9 to x17 are free between calls. A
// program may be abandoned anywhere, so `funarg_enter` saves all that the host expects to be kept. The gate is called
// through a pointer, so where branch targets are checked it must start with `bti c`, which older assemblers call a
// hint.
asm(R"(
    .pushsection .text
    .globl funarg_enter, funarg_leave, funarg_gate
    .hidden funarg_enter, funarg_leave, funarg_gate

    .macro find_mutator
    adrp x9, funarg_mutator
    add x9, x9, :lo12:funarg_mutator
    .endm

    .macro move_kept_registers, pair
    \pair x29, x30, [sp]
    \pair x19, x20, [sp, #16]
    \pair x21, x22, [sp, #32]
    \pair x23, x24, [sp, #48]
    \pair x25, x26, [sp, #64]
    \pair x27, x28, [sp, #80]
    \pair d8, d9, [sp, #96]
    \pair d10, d11, [sp, #112]
    \pair d12, d13, [sp, #128]
    \pair d14, d15, [sp, #144]
    .endm

    .p2align 2
    .type funarg_enter, %function
funarg_enter:
    sub sp, sp, #160
    move_kept_registers stp
    find_mutator
    mov x10, sp
    str x10, [x9, #16]
    mov x16, x0
    ldp x0, x10, [x9]
    mov sp, x10
    ldr w10, [x9, #24]
    cbnz w10, funarg_leave
    blr x16
    .size funarg_enter, . - funarg_enter

    .type funarg_leave, %function
funarg_leave:
    find_mutator
    ldr x10, [x9, #16]
    mov sp, x10
    move_kept_registers ldp
    add sp, sp, #160
    ret
    .size funarg_leave, . - funarg_leave

    .p2align 4
    .type funarg_gate, %function
funarg_gate:
    hint #34
    stp x29, x30, [sp, #-16]!
    find_mutator
    mov x10, sp
    stp x0, x10, [x9]
    ldr x10, [x9, #16]
    mov sp, x10
    mov x16, x1
    mov x0, x2
    mov x1, x3
    mov x2, x4
    mov x3, x5
    mov x4, x6
    blr x16
    mov x1, x0
    find_mutator
    ldp x0, x10, [x9]
    mov sp, x10
    ldr w10, [x9, #24]
    cbnz w10, funarg_leave
    ldp x29, x30, [sp], #16
    ret
    .size funarg_gate, . - funarg_gate
    .popsection
)");

} // namespace funarg::jit::target
