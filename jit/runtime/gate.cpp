#include "jit/runtime/gate.h"

#include <cstddef>

namespace funarg::jit::runtime {

[[gnu::used]] Mutator mutator;

static_assert(offsetof(Mutator, stackPointer) == 8 && offsetof(Mutator, hostStackPointer) == 16 &&
              offsetof(Mutator, mustStop) == 24);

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

} // namespace funarg::jit::runtime
