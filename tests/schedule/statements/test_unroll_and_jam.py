"""The `unroll_and_jam` statement."""

from helpers.kernels import accumulating_matmul
from helpers.running import checked_matmul


def test_jammed_register_tiles_share_their_loop():
    schedule = 'i, j, k = tile(mm, [1, 8, 1], order=[1, 0, 2])\nvectorize(mm)\nunroll_and_jam(i, 3)\nbufferize()\nrequire len(match("vector.fma", within=k[0])) == 3'
    checked_matmul(schedule, accumulating_matmul(n=16), [(7, 16, 5), (2, 16, 1)])
