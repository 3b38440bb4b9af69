; Loops in awkward places. Those in the functions named kept_* must stay, and the others go.

%shared = type { i32, i32 }

declare void @see(i32)

; The product is of the round before, and has nothing to do with this round's loop.
define i32 @feeds_the_next_round(i32 noundef %n, i32 noundef %a, i1 %again) {
entry:
  br label %outer
outer:
  %last = phi i32 [ 3, %entry ], [ %sum, %after ]
  br label %loop
loop:
  %i = phi i32 [ 0, %outer ], [ %next, %loop ]
  %sum = phi i32 [ 0, %outer ], [ %more, %loop ]
  %more = add i32 %sum, 7
  %next = add i32 %i, 1
  %go = icmp ult i32 %i, 5
  br i1 %go, label %loop, label %after
after:
  %product = mul i32 %last, %a
  call void @see(i32 %product)
  br i1 %again, label %outer, label %exit
exit:
  ret i32 0
}

; Its result has the name of a type.
define i32 @kept_for_its_name(i32 %x, ptr %p) {
entry:
  br label %loop
loop:
  %left = phi i32 [ %x, %entry ], [ %cleared, %loop ]
  %shared = phi i32 [ 0, %entry ], [ %more, %loop ]
  %below = add i32 %left, -1
  %cleared = and i32 %left, %below
  %more = add i32 %shared, 1
  %done = icmp eq i32 %left, 0
  br i1 %done, label %exit, label %loop
exit:
  store %shared zeroinitializer, ptr %p
  ret i32 %shared
}

; It never ends where n is odd, though it multiplies wherever it does end.
define i32 @kept_as_it_may_not_end(i32 noundef %n, i32 noundef %a) {
entry:
  %twice = add i32 %a, %a
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %twice
  %next = add i32 %i, 2
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %sum
}

define i32 @kept_with_two_results(i32 %x) {
entry:
  br label %loop
loop:
  %left = phi i32 [ %x, %entry ], [ %cleared, %loop ]
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  %below = add i32 %left, -1
  %cleared = and i32 %left, %below
  %more = add i32 %count, 1
  %done = icmp eq i32 %left, 0
  br i1 %done, label %exit, label %loop
exit:
  call void @see(i32 %below)
  ret i32 %count
}

; The exit has a phi of its own, and the count goes round an outer loop.
define i32 @leads_to_a_header(i32 %x, i1 %again) {
entry:
  br label %outer
outer:
  %last = phi i32 [ %x, %entry ], [ %count, %test ]
  %first = phi i32 [ 1, %entry ], [ 0, %test ]
  call void @see(i32 %first)
  br i1 %again, label %test, label %exit
test:
  %left = phi i32 [ %last, %outer ], [ %cleared, %body ]
  %count = phi i32 [ 0, %outer ], [ %more, %body ]
  %done = icmp eq i32 %left, 0
  br i1 %done, label %outer, label %body
body:
  %below = add i32 %left, -1
  %cleared = and i32 %left, %below
  %more = add i32 %count, 1
  br label %test
exit:
  ret i32 0
}

; The loop's one result feeds only the loop.
define void @feeds_itself(i32 %x, i1 %again) {
entry:
  br label %outer
outer:
  %last = phi i32 [ %x, %entry ], [ %count, %after ]
  br label %test
test:
  %left = phi i32 [ %last, %outer ], [ %cleared, %test ]
  %count = phi i32 [ 0, %outer ], [ %more, %test ]
  %below = add i32 %left, -1
  %cleared = and i32 %left, %below
  %more = add i32 %count, 1
  %done = icmp eq i32 %left, 0
  br i1 %done, label %after, label %test
after:
  br i1 %again, label %outer, label %exit
exit:
  ret void
}

define i32 @leaves_by_two_cases(i32 %x) {
entry:
  br label %test
test:
  %left = phi i32 [ %x, %entry ], [ %cleared, %body ]
  %count = phi i32 [ 0, %entry ], [ %more, %body ]
  %any = icmp ne i32 %left, 0
  %case = zext i1 %any to i8
  switch i8 %case, label %body [
    i8 0, label %exit
    i8 2, label %exit
  ]
body:
  %below = add i32 %left, -1
  %cleared = and i32 %left, %below
  %more = add i32 %count, 1
  br label %test
exit:
  %result = phi i32 [ %count, %test ], [ %count, %test ]
  ret i32 %result
}
