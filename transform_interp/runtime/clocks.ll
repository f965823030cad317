; Timers for `explain`. Several threads may use them at once.

@totals = global [192 x i64] zeroinitializer

declare i32 @clock_gettime(i32, ptr)

; Adds `sign` times the current time, in nanoseconds, to a total: -1 starts a timer, and 1 stops it.
define void @transform_interp_clock(i64 %clock, i64 %sign) {
  %time = alloca { i64, i64 }
  call i32 @clock_gettime(i32 4, ptr %time)  ; CLOCK_MONOTONIC_RAW, on Linux and macOS alike
  %parts = load { i64, i64 }, ptr %time
  %seconds = extractvalue { i64, i64 } %parts, 0
  %nanoseconds = extractvalue { i64, i64 } %parts, 1
  %whole = mul i64 %seconds, 1000000000
  %now = add i64 %whole, %nanoseconds
  %signed = mul i64 %now, %sign
  %total = getelementptr i64, ptr @totals, i64 %clock
  atomicrmw add ptr %total, i64 %signed monotonic
  ret void
}

; The rest serves `profile`. program/profiling.py describes the block of words.

declare i32 @nanosleep(ptr, ptr)

; Appends the current time to the readings, and clears the calling thread's mark.
define void @transform_interp_tick(ptr %words) {
  %time = alloca { i64, i64 }
  call i32 @clock_gettime(i32 4, ptr %time)
  %parts = load { i64, i64 }, ptr %time
  %seconds = extractvalue { i64, i64 } %parts, 0
  %nanoseconds = extractvalue { i64, i64 } %parts, 1
  %whole = mul i64 %seconds, 1000000000
  %now = add i64 %whole, %nanoseconds
  %mark = getelementptr i64, ptr %words, i64 16
  store volatile i64 0, ptr %mark
  %count = load i64, ptr %words
  %readings = getelementptr i64, ptr %words, i64 4112  ; FIRST_READING
  %reading = getelementptr i64, ptr %readings, i64 %count
  store i64 %now, ptr %reading
  %next = add i64 %count, 1
  store volatile i64 %next, ptr %words
  ret void
}

; Takes `count` readings in a row, which shows what one costs.
define void @transform_interp_ticks(ptr %words, i64 %count) {
entry:
  br label %loop
loop:
  %done = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @transform_interp_tick(ptr %words)
  %next = add i64 %done, 1
  %more = icmp slt i64 %next, %count
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Fills `count` rows, each after a pause, with the first words of `lines` cache lines.
define void @transform_interp_sample(ptr %words, i64 %lines, ptr %rows, i64 %count, i64 %pause) {
entry:
  %time = alloca { i64, i64 }
  %length = insertvalue { i64, i64 } zeroinitializer, i64 %pause, 1
  store { i64, i64 } %length, ptr %time
  br label %row
row:
  %done = phi i64 [ 0, %entry ], [ %next, %copied ]
  call i32 @nanosleep(ptr %time, ptr null)
  %start = mul i64 %done, %lines
  br label %copy
copy:
  %line = phi i64 [ 0, %row ], [ %next_line, %copy ]
  %from = getelementptr [16 x i64], ptr %words, i64 %line
  %word = load volatile i64, ptr %from
  %position = add i64 %start, %line
  %to = getelementptr i64, ptr %rows, i64 %position
  store i64 %word, ptr %to
  %next_line = add i64 %line, 1
  %more_lines = icmp slt i64 %next_line, %lines
  br i1 %more_lines, label %copy, label %copied
copied:
  %next = add i64 %done, 1
  %more = icmp slt i64 %next, %count
  br i1 %more, label %row, label %end
end:
  ret void
}
