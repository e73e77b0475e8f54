"""Writes a llama model with random weights, whose tokens are single bytes, to the path that is given."""

import sys

import gguf
import numpy

WIDTH = 64
special = ["<unk>", "<s>", "</s>"]
tokens = special + [f"<0x{byte:02X}>" for byte in range(256)] + ["\u2581"]
kinds = [gguf.TokenType.UNKNOWN] + [gguf.TokenType.CONTROL] * 2 + [gguf.TokenType.BYTE] * 256 + [gguf.TokenType.NORMAL]

model = gguf.GGUFWriter(sys.argv[1], "llama")
model.add_context_length(8192)
model.add_embedding_length(WIDTH)
model.add_block_count(1)
model.add_feed_forward_length(WIDTH)
model.add_head_count(1)
model.add_layer_norm_rms_eps(1e-5)
model.add_tokenizer_model("llama")
model.add_token_list(tokens)
model.add_token_scores([0.0] * len(tokens))
model.add_token_types(kinds)

random = numpy.random.default_rng(7)
for name in ["token_embd", "output"]:
    model.add_tensor(f"{name}.weight", random.normal(0, 0.02, (len(tokens), WIDTH)).astype("float32"))
for name in ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"]:
    model.add_tensor(f"blk.0.{name}.weight", random.normal(0, 0.02, (WIDTH, WIDTH)).astype("float32"))
for name in ["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"]:
    model.add_tensor(f"{name}.weight", numpy.ones(WIDTH, "float32"))

model.write_header_to_file()
model.write_kv_data_to_file()
model.write_tensors_to_file()
