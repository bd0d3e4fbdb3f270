"""Fits training to this computer, and names what it lacks."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
import torch
from accelerate import Accelerator
from accelerate.utils.memory import should_reduce_batch_size
from safetensors import SafetensorError

from ml.refusal import Refusal


def make_accelerator() -> Accelerator:
    """Mixed precision wherever the hardware has it; emulated, it is slower than full precision."""
    if torch.cuda.is_available():
        return Accelerator(mixed_precision="bf16" if torch.cuda.is_bf16_supported(False) else "fp16")
    has_bf16 = any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
    return Accelerator(mixed_precision="bf16" if has_bf16 else "no", cpu=True)


def require_room(parameters: int, folder: Path, device: torch.device) -> None:
    """Training holds the weights, their gradients and Adam's two moments; the disk holds two checkpoints."""
    needed = 20 * parameters + 2**29
    free = torch.cuda.mem_get_info(device)[0] if device.type == "cuda" else psutil.virtual_memory().available
    if free < needed:
        raise Refusal(
            "Для обучения этой модели нужно {needed} МБ памяти, а свободно {free} МБ.",
            needed=needed >> 20,
            free=free >> 20,
        )
    if (free := shutil.disk_usage(folder).free) < (needed := 32 * parameters):
        raise Refusal(
            "Для обучения нужно {needed} МБ на диске, а свободно {free} МБ.",
            needed=needed >> 20,
            free=free >> 20,
        )


def is_out_of_memory(error: BaseException) -> bool:
    return isinstance(error, MemoryError | torch.OutOfMemoryError) or (
        isinstance(error, Exception) and should_reduce_batch_size(error)
    )


def _is_disk_full(error: BaseException | None) -> bool:
    if isinstance(error, SafetensorError):
        return "I/O error" in str(error)
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return error is not None and _is_disk_full(error.__context__)  # torch.save raises again while it closes


@contextmanager
def named_shortages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if is_out_of_memory(error):
            raise Refusal("Для обучения не хватило памяти. Закройте другие программы.") from error
        if _is_disk_full(error):
            raise Refusal("На диске нет места. Освободите его, и обучение продолжится.") from error
        raise
