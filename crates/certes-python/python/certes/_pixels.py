"""Arrays and PIL images as PAM files, which are a header and the plain pixels.

So they take the library's one way in, with its rules for transparency and for 16 bits.
"""

from __future__ import annotations

from typing import Any

from ._errors import InputError

KINDS = {1: "GRAYSCALE", 2: "GRAYSCALE_ALPHA", 3: "RGB", 4: "RGB_ALPHA"}
EXIF_ORIENTATION = 0x0112


def of_image(image: Any) -> bytes:
    """A PIL image, upright as its EXIF data says."""
    if image.getexif().get(EXIF_ORIENTATION, 1) != 1:
        from PIL import ImageOps

        image = ImageOps.exif_transpose(image)
    if image.mode == "F" or image.mode.startswith("I"):
        return of_array(image)
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("L", "RGB"):
        image = image.convert("RGB")
    return header(image.height, image.width, len(image.mode), 255) + bytes(image.tobytes())


def of_array(given: Any) -> bytes:
    """Rows of grey, RGB or RGBA pixels, with the channels last or first."""
    import numpy

    array = numpy.asarray(given)
    if array.ndim == 3 and array.shape[2] not in KINDS and array.shape[0] in KINDS:
        array = numpy.moveaxis(array, 0, 2)
    depth = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or depth not in KINDS or array.size == 0:
        raise InputError(
            f"expected a picture as rows of pixels with 1 to 4 channels, found shape {array.shape}"
        )
    if array.dtype != numpy.uint8 or array.flat[0] <= 1 and array.max() <= 1:
        array = levels(array)
    most = 255 if array.itemsize == 1 else 65535
    pixels = numpy.ascontiguousarray(array).data
    return b"".join((header(array.shape[0], array.shape[1], depth, most), pixels))


def levels(array: Any) -> Any:
    """As 8 or 16 bits. Values that are all from 0 to 1 are shares of white."""
    if array.dtype.kind not in "biuf":
        raise InputError(f"expected a picture of numbers, found {array.dtype}")
    low, high = float(array.min()), float(array.max())
    # Resampling leaves a little overshoot at each end.
    white = next((white for white in (1, 255) if high <= 1.25 * white), 65535)
    if not -0.25 * white <= low <= high <= 65535:
        raise InputError(
            f"expected levels from 0 to 1, 255 or 65535, found them from {low} to {high}"
        )
    if white == 65535:
        return array.clip(0).astype(">u2")
    return (array.astype("f4") * (255 / white)).round().clip(0, 255).astype("u1")


def header(height: int, width: int, depth: int, most: int) -> bytes:
    sizes = f"WIDTH {width}\nHEIGHT {height}\nDEPTH {depth}\nMAXVAL {most}"
    return f"P7\n{sizes}\nTUPLTYPE {KINDS[depth]}\nENDHDR\n".encode()
