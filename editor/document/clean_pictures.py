"""A picture reduced to the pixels that the page shows."""

import base64
import io
from functools import lru_cache

# Not EMF or WMF: those hold their words as text.
_RASTER_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_JPEG_QUALITY = 92
# One grey pixel, which holds the place of a picture that cannot be cleaned.
GREY_PICTURE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGO4CwAA3wDeKXlwtgAAAABJRU5ErkJggg=="
)


@lru_cache(maxsize=16)
def cleaned_picture(data: bytes, crop: tuple[float, float, float, float]) -> tuple[bytes, str] | None:
    """New bytes and their media type, without metadata, thumbnails or the parts that were cropped away."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=_RASTER_FORMATS) as image:
            kind = "JPEG" if image.format == "JPEG" else "PNG"
            top, right, bottom, left = (max(0.0, share) for share in crop)
            width, height = image.size
            box = (left * width, top * height, (1 - right) * width, (1 - bottom) * height)
            pixels = image.convert("RGB" if kind == "JPEG" else "RGBA").crop(box)
            bare, output = Image.frombytes(pixels.mode, pixels.size, pixels.tobytes()), io.BytesIO()
            bare.save(output, kind, quality=_JPEG_QUALITY)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    return output.getvalue(), f"image/{kind.lower()}"
