"""Times PyTorch's counterpart of each benchmark, in the same rounds as measure.go."""
import json
import sys
import time

import torch

torch.backends.cuda.matmul.allow_tf32 = False


def random(*shape, dtype=torch.float32):
    return torch.empty(shape, dtype=dtype, device="cuda").uniform_(-1, 1)


def launch(n):
    x = random(n)
    return lambda: x.add_(1)


def saxpy(n):
    x, y = random(n), random(n)
    return lambda: y.add_(x, alpha=0.75)


def total(n):
    return random(n).sum


def softmax(rows, columns):
    x = random(rows, columns)
    return lambda: torch.softmax(x, dim=1)


def layer_norm(rows, columns):
    x, weight, bias = random(rows, columns), random(columns), random(columns)
    return lambda: torch.nn.functional.layer_norm(x, (columns,), weight, bias)


def transpose(rows, columns):
    x, y = random(rows, columns), random(columns, rows)
    return lambda: y.copy_(x.t())


def matmul(m, n, k, dtype):
    a, b, c = random(m, k, dtype=dtype), random(k, n, dtype=dtype), random(m, n, dtype=dtype)
    return lambda: torch.mm(a, b, out=c)


COUNTERPARTS = {
    "launch": launch,
    "saxpy": saxpy,
    "sum": total,
    "softmax": softmax,
    "layer_norm": layer_norm,
    "transpose": transpose,
    "matmul_f32": lambda *shape: matmul(*shape, torch.float32),
    "matmul_f16": lambda *shape: matmul(*shape, torch.float16),
}


def time_round(call, calls):
    torch.cuda.synchronize()
    start = time.perf_counter()
    for _ in range(calls):
        call()
    torch.cuda.synchronize()
    return time.perf_counter() - start


seconds = {}
for benchmark in json.loads(sys.argv[1]):
    call = COUNTERPARTS[benchmark["Name"]](*benchmark["Shape"])
    seconds[benchmark["Name"]] = [time_round(call, benchmark["Calls"]) for _ in range(benchmark["Rounds"])]
json.dump({"Setup": f"{torch.cuda.get_device_name()}, version {torch.__version__}", "Seconds": seconds}, sys.stdout)
