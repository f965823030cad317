// c[i] = a[i] @ b[i], for any sizes.
!batch = tensor<?x?x?xf32>

func.func @batch_matmul(%a: !batch, %b: !batch) -> !batch {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %count = tensor.dim %a, %c0 : !batch
  %m = tensor.dim %a, %c1 : !batch
  %n = tensor.dim %b, %c2 : !batch
  %zeros_blank = tensor.empty(%count, %m, %n) : !batch
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_blank : !batch) -> !batch
  %c = linalg.batch_matmul ins(%a, %b : !batch, !batch) outs(%zeros : !batch) -> !batch
  return %c : !batch
}
