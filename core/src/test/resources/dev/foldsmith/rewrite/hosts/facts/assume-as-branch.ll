; An assume matches a branch edge.

; rule: assumed-bound
; expect: rewritten
define i1 @false_edge_of_or(i8 %v, i1 %b) {
  %c = icmp uge i8 %v, 5
  %d = or i1 %b, %c
  br i1 %d, label %no, label %yes
yes:
  %q = icmp ugt i8 %v, 9
  ret i1 %q
no:
  ret i1 %b
}

; rule: assumed-bound
; expect: rewritten
define i1 @true_edge_of_and(i8 %v, i1 %b) {
  %c = icmp ult i8 %v, 5
  %d = select i1 %b, i1 %c, i1 false
  br i1 %d, label %yes, label %no
yes:
  %q = icmp ugt i8 %v, 9
  ret i1 %q
no:
  ret i1 %b
}

; rule: assumed-bound
; expect: kept
define i1 @true_edge_of_or(i8 %v, i1 %b) {
  %c = icmp ult i8 %v, 5
  %d = or i1 %b, %c
  br i1 %d, label %yes, label %no
yes:
  %q = icmp ugt i8 %v, 9
  ret i1 %q
no:
  ret i1 %b
}

; rule: assumed-bound
; expect: kept
define i1 @other_edge(i8 %v, i1 %b) {
  %c = icmp ult i8 %v, 5
  br i1 %c, label %no, label %yes
yes:
  %q = icmp ugt i8 %v, 9
  ret i1 %q
no:
  ret i1 %b
}
