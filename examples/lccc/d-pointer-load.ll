; LCCC's pattern D: pattern A through a computed address.
define double @src(ptr %row, i64 %column) {
  %address = getelementptr inbounds double, ptr %row, i64 %column
  %bits = load i64, ptr %address, align 8
  %value = bitcast i64 %bits to double
  ret double %value
}

define double @tgt(ptr %row, i64 %column) {
  %address = getelementptr inbounds double, ptr %row, i64 %column
  %value = load double, ptr %address, align 8
  ret double %value
}
