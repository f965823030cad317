"""The facts that ops may have while a schedule is suspended, by their stored names."""

from ...analysis.coverage import Overwrites
from ...ir.handles import CloneGroup
from ...ir.marks import MarkedBy
from ...transforms.buffers.layout import Layout
from ...transforms.foreign.originals import Original, ToTensorize
from ...transforms.loop_forms.written import WrittenAs
from ...transforms.memories.declared import Placed
from ...transforms.pipelining.plan import KeepNested
from ...transforms.pipelining.ring import Staged
from ...transforms.rewriting.assertions import Asserted
from ...transforms.rewriting.attributes import KeptAttributes
from ...transforms.rewriting.loops import Remainder
from ...transforms.rewriting.tensor_fusion import Partitions
from ...transforms.sliding.kept_rows import Carry
from ...transforms.sliding.slide import Sliding
from ...transforms.vectorizing.emit import Vectorized

STORED: dict[str, type] = {
    "staged": Staged,
    "placed": Placed,
    "sliding": Sliding,
    "carry": Carry,
    "layout": Layout,
    "remainder": Remainder,
    "clones": CloneGroup,
    "written_as": WrittenAs,
    "vectorized": Vectorized,
    "asserted": Asserted,
    "original": Original,
}
NOT_STORED = (
    *(KeepNested, MarkedBy, ToTensorize),  # a directive notes these again
    *(Overwrites, Partitions),  # proofs, which another's passes may have made false
    KeptAttributes,  # only used while a pass runs
)
