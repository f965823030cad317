// The softmax of each row, for any sizes.
!matrix = tensor<?x?xf32>

func.func @softmax(%x: !matrix) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %x, %c0 : !matrix
  %columns = tensor.dim %x, %c1 : !matrix
  %blank = tensor.empty(%rows, %columns) : !matrix
  %result = linalg.softmax dimension(1) ins(%x : !matrix) outs(%blank : !matrix) -> !matrix
  return %result : !matrix
}
