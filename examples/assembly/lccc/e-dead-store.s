# A value is spilled, and then used from its register.
src:
    movq %rax, -40(%rbp)
    movq %rax, %xmm0
tgt:
    movq %rax, %xmm0
