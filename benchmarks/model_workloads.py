"""The models that `models.py` times. Each takes tensors and returns a tuple of tensors."""

import inspect
from dataclasses import dataclass

import torch
import transformers

TOKENS = 128
# A short name for each model on Hugging Face. ":decode" asks for one token after the others.
NAMES = {
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
    "resnet50": "microsoft/resnet-50",
    "gpt2": "distilbert/distilgpt2",
    "gpt2_decode": "distilbert/distilgpt2:decode",
}


@dataclass
class Workload:
    model: torch.nn.Module
    inputs: tuple[torch.Tensor, ...]
    config: transformers.PretrainedConfig


class Forward(torch.nn.Module):
    """Returns the hidden states or the logits."""

    def __init__(self, model, names, **options):
        super().__init__()
        self.model, self.names, self.options = model, names, options

    def forward(self, *inputs):
        return (self.model(**dict(zip(self.names, inputs)), **self.options)[0],)


class Decode(torch.nn.Module):
    """Takes a token and each layer's keys and values. Returns the logits and the longer cache."""

    def __init__(self, model):
        super().__init__()
        self.model = model
        has_new_name = "cache" in inspect.signature(model.forward).parameters
        self.keyword = "cache" if has_new_name else "past_key_values"

    def forward(self, token, *past):
        cache = transformers.DynamicCache(config=self.model.config)
        for layer, keys, values in zip(cache.layers, past[::2], past[1::2]):
            layer.lazy_initialization(keys, values)
            layer.keys, layer.values = keys, values  # `update` would copy them
        logits = self.model(token, use_cache=True, **{self.keyword: cache}).logits
        return logits, *flattened(cache)


def flattened(cache):
    return [each for layer in cache.layers for each in (layer.keys, layer.values)]


def load(name):
    """`name` is one of `NAMES`, a model on Hugging Face, or a folder."""
    place, _, kind = NAMES.get(name, name).partition(":")
    config = transformers.AutoConfig.from_pretrained(place)
    architecture = (config.architectures or [""])[0]
    is_decoder = architecture.endswith(("ForCausalLM", "LMHeadModel"))
    has_head = is_decoder or architecture.endswith("ForImageClassification")
    loader = getattr(transformers, architecture) if has_head else transformers.AutoModel
    model = loader.from_pretrained(place, dtype=torch.float32).eval().requires_grad_(False)
    torch.manual_seed(0)
    if model.main_input_name == "pixel_values":
        side = getattr(config, "image_size", 224)
        wrapped, inputs = Forward(model, ["pixel_values"]), [torch.randn(1, 3, side, side)]
        return Workload(wrapped.eval(), tuple(inputs), config)
    ids = torch.randint(config.vocab_size, (1, TOKENS))
    if kind == "decode":
        wrapped, cache = Decode(model), transformers.DynamicCache(config=config)
        model(ids, use_cache=True, **{wrapped.keyword: cache})
        inputs = [ids[:, :1].clone(), *(each.contiguous() for each in flattened(cache))]
    elif is_decoder:
        wrapped, inputs = Forward(model, ["input_ids"], use_cache=False), [ids]
    else:
        wrapped = Forward(model, ["input_ids", "attention_mask"])
        inputs = [ids, torch.ones_like(ids)]
    return Workload(wrapped.eval(), tuple(inputs), config)


def work_of(workload):
    """The operations in its matmuls and convolutions, and the bytes of weights that they read."""
    from torch.nn.attention import SDPBackend, sdpa_kernel
    from torch.utils.flop_counter import FlopCounterMode

    with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
        workload.model(*workload.inputs)
    layers = [m for m in workload.model.modules() if not isinstance(m, torch.nn.Embedding)]
    weights = {weight for layer in layers for weight in layer.parameters(recurse=False)}
    return counter.get_total_flops(), sum(weight.nbytes for weight in weights)
