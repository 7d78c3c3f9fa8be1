#include "jit/target/gate.h"
#include "jit/target/target.h"

#include <sys/mman.h>

[[gnu::used]] funarg::jit::runtime::Mutator funarg::jit::runtime::mutator;

namespace funarg::jit::target {

const char* findShortfall() {
  // The collector is built with `popcnt`, and without SSE 4.1 LLVM would call library functions that are not linked.
  return __builtin_cpu_supports("x86-64-v2") ? nullptr : "this processor is below x86-64-v2 (SSE 4.2 and POPCNT)";
}

void* mapLow(uint64_t bytes, int flags) {
  return mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags | MAP_32BIT, -1, 0);
}

uint64_t stackPointerIn(const ucontext_t& context) { return context.uc_mcontext.gregs[REG_RSP]; }

void resumeAt(ucontext_t& context, void (*function)()) {
  context.uc_mcontext.gregs[REG_RIP] = reinterpret_cast<greg_t>(function);
}

// Compiled code uses `x86_regcallcc`: integers go in and out in rax, rcx, rdx, rdi, rsi, r8 and r9, and a callee keeps
// xmm8 to xmm15 as well as what C does.
asm(R"(
    .pushsection .text
    .globl funarg_enter, funarg_leave, funarg_gate
    .hidden funarg_enter, funarg_leave, funarg_gate

    .type funarg_enter, @function
funarg_enter:
    .irp register, rbp, rbx, r12, r13, r14, r15, rax
    push %\register
    .endr
    mov %rsp, funarg_mutator+16(%rip)
    mov funarg_mutator+8(%rip), %rsp
    mov funarg_mutator(%rip), %rax
    cmpl $0, funarg_mutator+24(%rip)
    jne funarg_leave
    call *%rdi
    .size funarg_enter, . - funarg_enter

    .type funarg_leave, @function
funarg_leave:
    mov funarg_mutator+16(%rip), %rsp
    .irp register, rax, r15, r14, r13, r12, rbx, rbp
    pop %\register
    .endr
    ret
    .size funarg_leave, . - funarg_leave

    .p2align 4
    .type funarg_gate, @function
funarg_gate:
    mov %rax, funarg_mutator(%rip)
    mov %rsp, funarg_mutator+8(%rip)
    mov funarg_mutator+16(%rip), %rsp
    sub $128, %rsp
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
    movaps %xmm\n, 16*(\n-8)(%rsp)
    .endr
    mov %rcx, %r11
    mov %rdx, %rax
    mov %rsi, %rdx
    mov %rdi, %rsi
    mov %rax, %rdi
    mov %r8, %rcx
    mov %r9, %r8
    call *%r11
    mov %rax, %rcx
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
    movaps 16*(\n-8)(%rsp), %xmm\n
    .endr
    mov funarg_mutator+8(%rip), %rsp
    mov funarg_mutator(%rip), %rax
    cmpl $0, funarg_mutator+24(%rip)
    jne funarg_leave
    ret
    .size funarg_gate, . - funarg_gate
    .popsection
)");

} // namespace funarg::jit::target
