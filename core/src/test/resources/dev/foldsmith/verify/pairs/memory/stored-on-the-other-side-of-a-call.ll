; expect: unknown. The call may take the lock.
; reason: races

@cell = global i8 0
declare void @lock()

define void @src() {
  %v = load i8, ptr @cell, !noundef !{}
  call void @lock()
  store i8 1, ptr @cell
  ret void
}

define void @tgt() {
  %v = load i8, ptr @cell, !noundef !{}
  store i8 %v, ptr @cell
  call void @lock()
  store i8 1, ptr @cell
  ret void
}
