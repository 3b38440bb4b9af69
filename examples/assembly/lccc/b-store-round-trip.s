# The same on the way back. It is wrong wherever %rax is read afterwards.
src:
    movq %xmm0, %rax
    movq %rax, -48(%rbp)
tgt:
    movsd %xmm0, -48(%rbp)
