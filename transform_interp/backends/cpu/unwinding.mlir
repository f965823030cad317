// The functions with which a kernel cleans up after a fault. unwinding.py adds them to its module.
//
// A call has one fault record: the number of the guard that failed first, or 0, and two values for
// its message. Each thread of the call has a context, which lists the resources that it holds.

!record = !llvm.struct<(i64, i64, i64)>
// A kind of 0 is a block of memory. Any other is work in flight, which `finish` waits for.
!entry = !llvm.struct<(i64, i64)>  // value, kind
// The fault record, the entries' count, capacity and address, and storage for at least 16.
!context = !llvm.struct<(ptr, i64, i64, ptr, array<16 x !entry>)>

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
func.func private @transform_interp_finish(i64, i64, !llvm.ptr)

func.func private @transform_interp_begin(%record: !llvm.ptr, %capacity: i64, %context: !llvm.ptr) {
  %zero = arith.constant 0 : i64
  %count_at = llvm.getelementptr %context[0, 1] : (!llvm.ptr) -> !llvm.ptr, !context
  %capacity_at = llvm.getelementptr %context[0, 2] : (!llvm.ptr) -> !llvm.ptr, !context
  %entries_at = llvm.getelementptr %context[0, 3] : (!llvm.ptr) -> !llvm.ptr, !context
  %first_entries = llvm.getelementptr %context[0, 4] : (!llvm.ptr) -> !llvm.ptr, !context
  llvm.store %record, %context : !llvm.ptr, !llvm.ptr
  llvm.store %zero, %count_at : i64, !llvm.ptr
  llvm.store %capacity, %capacity_at : i64, !llvm.ptr
  llvm.store %first_entries, %entries_at : !llvm.ptr, !llvm.ptr
  return
}

// Appends an entry, and grows the list if it is now full. Returns false if that fails.
func.func private @transform_interp_hold(%value: i64, %kind: i64, %context: !llvm.ptr) -> i1 {
  %one = arith.constant 1 : i64
  %entry_bytes = arith.constant 16 : i64
  %true = arith.constant true
  %count_at = llvm.getelementptr %context[0, 1] : (!llvm.ptr) -> !llvm.ptr, !context
  %capacity_at = llvm.getelementptr %context[0, 2] : (!llvm.ptr) -> !llvm.ptr, !context
  %entries_at = llvm.getelementptr %context[0, 3] : (!llvm.ptr) -> !llvm.ptr, !context
  %count = llvm.load %count_at : !llvm.ptr -> i64
  %capacity = llvm.load %capacity_at : !llvm.ptr -> i64
  %entries = llvm.load %entries_at : !llvm.ptr -> !llvm.ptr
  %value_at = llvm.getelementptr %entries[%count, 0] : (!llvm.ptr, i64) -> !llvm.ptr, !entry
  %kind_at = llvm.getelementptr %entries[%count, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !entry
  llvm.store %value, %value_at : i64, !llvm.ptr
  llvm.store %kind, %kind_at : i64, !llvm.ptr
  %more = arith.addi %count, %one : i64
  llvm.store %more, %count_at : i64, !llvm.ptr
  %is_full = arith.cmpi eq, %more, %capacity : i64
  %has_room = scf.if %is_full -> i1 {
    %bytes = arith.muli %capacity, %entry_bytes : i64
    %twice_the_bytes = arith.addi %bytes, %bytes : i64
    %larger = llvm.call @malloc(%twice_the_bytes) : (i64) -> !llvm.ptr
    %null = llvm.mlir.zero : !llvm.ptr
    %exists = llvm.icmp "ne" %larger, %null : !llvm.ptr
    scf.if %exists {
      "llvm.intr.memcpy"(%larger, %entries, %bytes) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
      func.call @transform_interp_free_entries(%context) : (!llvm.ptr) -> ()
      %twice_the_capacity = arith.addi %capacity, %capacity : i64
      llvm.store %twice_the_capacity, %capacity_at : i64, !llvm.ptr
      llvm.store %larger, %entries_at : !llvm.ptr, !llvm.ptr
    }
    scf.yield %exists : i1
  } else {
    scf.yield %true : i1
  }
  return %has_room : i1
}

// Removes an entry, if it is listed. The search starts at the newest, which is the likeliest.
func.func private @transform_interp_drop(%value: i64, %kind: i64, %context: !llvm.ptr) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %count_at = llvm.getelementptr %context[0, 1] : (!llvm.ptr) -> !llvm.ptr, !context
  %entries_at = llvm.getelementptr %context[0, 3] : (!llvm.ptr) -> !llvm.ptr, !context
  %count = llvm.load %count_at : !llvm.ptr -> i64
  %entries = llvm.load %entries_at : !llvm.ptr -> !llvm.ptr
  %last = arith.subi %count, %one : i64
  cf.br ^search(%last : i64)
^search(%number: i64):
  %is_absent = arith.cmpi slt, %number, %zero : i64
  cf.cond_br %is_absent, ^done, ^compare
^compare:
  %value_at = llvm.getelementptr %entries[%number, 0] : (!llvm.ptr, i64) -> !llvm.ptr, !entry
  %kind_at = llvm.getelementptr %entries[%number, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !entry
  %its_value = llvm.load %value_at : !llvm.ptr -> i64
  %its_kind = llvm.load %kind_at : !llvm.ptr -> i64
  %same_value = arith.cmpi eq, %its_value, %value : i64
  %same_kind = arith.cmpi eq, %its_kind, %kind : i64
  %is_found = arith.andi %same_value, %same_kind : i1
  %earlier = arith.subi %number, %one : i64
  cf.cond_br %is_found, ^remove, ^search(%earlier : i64)
^remove:
  %last_at = llvm.getelementptr %entries[%last] : (!llvm.ptr, i64) -> !llvm.ptr, !entry
  %moved = llvm.load %last_at : !llvm.ptr -> !entry
  llvm.store %moved, %value_at : !entry, !llvm.ptr
  llvm.store %last, %count_at : i64, !llvm.ptr
  cf.br ^done
^done:
  return
}

// Releases every entry. It first waits for the work in flight, which may still use the memory.
func.func private @transform_interp_clean_up(%context: !llvm.ptr) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %record = llvm.load %context : !llvm.ptr -> !llvm.ptr
  %count_at = llvm.getelementptr %context[0, 1] : (!llvm.ptr) -> !llvm.ptr, !context
  %entries_at = llvm.getelementptr %context[0, 3] : (!llvm.ptr) -> !llvm.ptr, !context
  %count = llvm.load %count_at : !llvm.ptr -> i64
  %entries = llvm.load %entries_at : !llvm.ptr -> !llvm.ptr
  // `finish` may run the kernel's own code, which must not see this fault and stop.
  %no_fault = llvm.alloca %one x !record : (i64) -> !llvm.ptr
  scf.for %number = %zero to %count step %one : i64 {
    %entry_at = llvm.getelementptr %entries[%number] : (!llvm.ptr, i64) -> !llvm.ptr, !entry
    %entry = llvm.load %entry_at : !llvm.ptr -> !entry
    %value = llvm.extractvalue %entry[0] : !entry
    %kind = llvm.extractvalue %entry[1] : !entry
    llvm.store %zero, %no_fault : i64, !llvm.ptr
    func.call @transform_interp_finish(%value, %kind, %no_fault) : (i64, i64, !llvm.ptr) -> ()
  }
  scf.for %number = %zero to %count step %one : i64 {
    %entry_at = llvm.getelementptr %entries[%number] : (!llvm.ptr, i64) -> !llvm.ptr, !entry
    %entry = llvm.load %entry_at : !llvm.ptr -> !entry
    %kind = llvm.extractvalue %entry[1] : !entry
    %is_memory = arith.cmpi eq, %kind, %zero : i64
    scf.if %is_memory {
      %value = llvm.extractvalue %entry[0] : !entry
      %block = llvm.inttoptr %value : i64 to !llvm.ptr
      llvm.call @free(%block) : (!llvm.ptr) -> ()
    }
  }
  func.call @transform_interp_free_entries(%context) : (!llvm.ptr) -> ()
  %sixteen = arith.constant 16 : i64
  func.call @transform_interp_begin(%record, %sixteen, %context) : (!llvm.ptr, i64, !llvm.ptr) -> ()
  return
}

func.func private @transform_interp_free_entries(%context: !llvm.ptr) {
  %entries_at = llvm.getelementptr %context[0, 3] : (!llvm.ptr) -> !llvm.ptr, !context
  %first_entries = llvm.getelementptr %context[0, 4] : (!llvm.ptr) -> !llvm.ptr, !context
  %entries = llvm.load %entries_at : !llvm.ptr -> !llvm.ptr
  %has_grown = llvm.icmp "ne" %entries, %first_entries : !llvm.ptr
  scf.if %has_grown {
    llvm.call @free(%entries) : (!llvm.ptr) -> ()
  }
  return
}

// Records a fault, unless another came first, and cleans up while every stack frame is still there.
// A site of 0 records nothing: it is used when a callee or another thread has failed already.
func.func private @transform_interp_fail(%site: i64, %first: i64, %second: i64, %context: !llvm.ptr)
    attributes {passthrough = ["cold"]} {
  %zero = arith.constant 0 : i64
  %record = llvm.load %context : !llvm.ptr -> !llvm.ptr
  %claim = llvm.cmpxchg %record, %zero, %site acq_rel acquire {alignment = 8} : !llvm.ptr, i64
  %is_first = llvm.extractvalue %claim[1] : !llvm.struct<(i64, i1)>
  scf.if %is_first {
    %first_at = llvm.getelementptr %record[0, 1] : (!llvm.ptr) -> !llvm.ptr, !record
    %second_at = llvm.getelementptr %record[0, 2] : (!llvm.ptr) -> !llvm.ptr, !record
    llvm.store %first, %first_at : i64, !llvm.ptr
    llvm.store %second, %second_at : i64, !llvm.ptr
  }
  func.call @transform_interp_clean_up(%context) : (!llvm.ptr) -> ()
  return
}
