# An address is copied before its use.
src:
    movq %r10, %rcx
    movq (%rcx), %rax
tgt:
    movq (%r10), %rax
