"""All use of libsecp256k1, through either of two bindings.

Everything is bytes. A secret, a scalar, a digest and an x-only key have 32 of them, and a point is
in SEC form. A value that has another length, or is not in the group, raises `ValueError`.

coincurve has no wheel for Python 3.14, so btclib's binding serves there. It verifies as fast, but
importing it adds a quarter to the start of every command, so coincurve is used where it is
installed. tests/wire/test_curve.py holds both to the same answers.
"""

from collections.abc import Callable
from importlib.util import find_spec

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
# Takes a signature of 64 bytes, and the message.
Verifier = Callable[[bytes, bytes], bool]
# With no auxiliary randomness, as upstream's buyer signs, the same input gives the same bytes.
_NO_RANDOMNESS = bytes(32)


def _of_32_bytes(value: bytes) -> bytes:
    """The C library reads 32 bytes whatever it is given, and coincurve does not check."""
    if len(value) != 32:
        raise ValueError(f"expected 32 bytes, not {len(value)}")
    return value


if find_spec("coincurve"):
    from coincurve import PrivateKey, PublicKey, PublicKeyXOnly

    def verifier(x_only: bytes) -> Verifier:
        return PublicKeyXOnly(_of_32_bytes(x_only)).verify

    def sign(secret: bytes, digest: bytes) -> bytes:
        return PrivateKey(_of_32_bytes(secret)).sign_schnorr(digest, _NO_RANDOMNESS)

    def times_generator(scalar: bytes) -> bytes:
        return PublicKey.from_secret(_of_32_bytes(scalar)).format()

    def multiply(point: bytes, scalar: bytes) -> bytes:
        return PublicKey(point).multiply(_of_32_bytes(scalar)).format()

    def add(first: bytes, second: bytes) -> bytes:
        return PublicKey.combine_keys([PublicKey(first), PublicKey(second)]).format()

    def serialise(point: bytes, compressed: bool) -> bytes:
        return PublicKey(point).format(compressed)

else:
    from btclib_libsecp256k1 import ffi, keys, lib, ssa
    from btclib_libsecp256k1.context import ctx

    def verifier(x_only: bytes) -> Verifier:
        # `ssa.verify` would parse the key for each signature, which costs a fifth more.
        key = ffi.new("secp256k1_xonly_pubkey *")
        if not lib.secp256k1_xonly_pubkey_parse(ctx, key, _of_32_bytes(x_only)):
            raise ValueError("the key is not on the curve")

        def verify(signature: bytes, message: bytes) -> bool:
            if len(signature) != 64:
                raise ValueError("a signature has 64 bytes")
            return bool(lib.secp256k1_schnorrsig_verify(ctx, signature, message, len(message), key))

        return verify

    def sign(secret: bytes, digest: bytes) -> bytes:
        return ssa.sign(digest, secret, _NO_RANDOMNESS)

    def times_generator(scalar: bytes) -> bytes:
        return keys.pubkey_from_prvkey(scalar)

    def multiply(point: bytes, scalar: bytes) -> bytes:
        return keys.pubkey_tweak_mul(point, scalar)

    def add(first: bytes, second: bytes) -> bytes:
        return keys.pubkey_combine([first, second])

    def serialise(point: bytes, compressed: bool) -> bytes:
        return keys.serialize(keys.parse(point), compressed)
