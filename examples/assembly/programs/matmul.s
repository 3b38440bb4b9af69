# void matmul(double *c, const double *a, const double *b, long n) adds a * b to c, all of n * n elements.
# It is written as a compiler with one accumulator would: each value passes through %rax and a stack slot.
    .text
    .globl matmul
matmul:
# live-out: none
    pushq %rbp
    movq %rsp, %rbp
    pushq %rbx
    subq $40, %rsp
    movq %rcx, %r11
    movq %rdx, -16(%rbp)
    movq %rcx, %r8
.Lrow:
    movq -16(%rbp), %r10
    movq %r11, %r9
.Lterm:
    xorl %ebx, %ebx
.Lelement:
    movq %rsi, %rcx
    movq (%rcx), %rax
    movq %rax, -24(%rbp)
    movq %r10, %rcx
    movq (%rcx), %rax
    movq %rax, -32(%rbp)
    movq -24(%rbp), %rax
    movq %rax, %xmm0
    movq -32(%rbp), %rcx
    movq %rcx, %xmm1
    mulsd %xmm1, %xmm0
    movq %xmm0, %rax
    movq %rax, -40(%rbp)
    movq %rbx, %rax
    shlq $3, %rax
    addq %rdi, %rax
    movq %rax, %rdx
    movq %rdx, %rcx
    movq (%rcx), %rax
    movq %rax, -48(%rbp)
    movq %rax, %xmm0
    addsd -40(%rbp), %xmm0
    movq %xmm0, %rax
    movq %rax, (%rdx)
    movq %r10, %rax
    leaq 8(%rax), %rax
    movq %rax, %r10
    movq %rbx, %rax
    addq $1, %rax
    movq %rax, %rbx
    cmpq %r11, %rbx
    jl .Lelement
    addq $8, %rsi
    decq %r9
    jne .Lterm
    leaq (%rdi,%r11,8), %rdi
    decq %r8
    jne .Lrow
    movq -8(%rbp), %rbx
    leave
    ret
    .section .note.GNU-stack, "", @progbits
