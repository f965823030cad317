// `value` gives the integer for which an argument is specialized, whatever `unknown` is.
//
// SHOW: printed
// VALUES: 5 12
// SCHEDULE: print(value(0), value(1, unknown=99))

func.func @f(%m: i64, %n: i64) {
  return
}

// CHECK:      <schedule>:1:1: 5 12
