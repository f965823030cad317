"""The `decompose` statement."""

from helpers.running import checked, integers


def test_decomposing_upstream_pack_and_unpack():
    plain, packed = "tensor<5x7xf32>", "tensor<2x2x3x4xf32>"
    layout = "inner_dims_pos = [0, 1] inner_tiles = [3, 4]"
    source = f"""func.func @f(%x: {plain}) -> ({packed}, {plain}) {{
      %zero = arith.constant 0.0 : f32
      %e = tensor.empty() : {packed}
      %p = linalg.pack %x padding_value(%zero : f32) {layout} into %e : {plain} -> {packed}
      %u = linalg.unpack %p {layout} into %x : {packed} -> {plain}
      return %p, %u : {packed}, {plain}
    }}"""
    schedule = """ops = match(["linalg.pack", "linalg.unpack"])
    require decompose(ops) == ops and len(match("linalg.transpose")) == 2
    tile(ops, [1])"""
    checked(source, schedule, (integers(5, 7),))
